import { useSignal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { type EmbedOptions, USUAL_EMBED, withEmbedOptions } from "../../social/embed-options";
import { embedSnippet } from "../../social/links";
import { sharedUrlOf } from "../../social/network-address";
import { placeOf } from "../../social/view-link";
import { Check } from "../common/check";
import { CopyField } from "../common/copy-field";

/** Makes the address and the code of an embed. Without a `path`, this player cannot. */
export function Embedding({ editor, path }: { editor: Editor; path?: string }) {
  return (
    <details class="help-section">
      <summary>Show it in a stream or on your site</summary>
      {path ? (
        <EmbedForm editor={editor} path={path} />
      ) : (
        <p class="note">This world is not public, so only its host has the code.</p>
      )}
    </details>
  );
}

function EmbedForm({ editor: { session, viewport }, path }: { editor: Editor; path: string }) {
  const options = useSignal(USUAL_EMBED);
  const change = (changes: Partial<EmbedOptions>) => {
    options.value = { ...options.value, ...changes };
  };
  const place = () => placeOf(viewport.area.value, session.scene.size.value);
  const { view, transparent, counter, badge } = options.value;
  const address = sharedUrlOf(withEmbedOptions(path, options.value));
  return (
    <div class="embedding">
      <p class="note">Whoever looks sees the world live, and cannot change it.</p>
      <div class="powers">
        <Check checked={!!view.at} onChange={(on) => change({ view: on ? place() : {} })}>
          Only the part that I see now
        </Check>
        <Check checked={transparent} onChange={(transparent) => change({ transparent })}>
          Transparent background
        </Check>
        <Check checked={counter} onChange={(counter) => change({ counter })}>
          Count generations and cells
        </Check>
        <Check checked={badge} onChange={(badge) => change({ badge })}>
          “Open in Lifepool” badge
        </Check>
      </div>
      <div class="field">
        For a stream: the URL of a browser source in OBS
        <CopyField label="Overlay address" action="Copy URL" text={address} />
      </div>
      <div class="field">
        For a web page
        <CopyField label="Embed code" action="Copy code" text={embedSnippet(address)} />
      </div>
    </div>
  );
}
