import { useSignal } from "@preact/signals";
import { Download, RefreshCw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { urlOf } from "../../browser/root";
import { Keyring } from "../../net/keyring";
import type { Role, WorldInfo } from "../../protocol/generated";
import { downloadHostLink } from "../../social/host-link";
import type { ShareLink } from "../../social/links";
import { type Fix, linkLoophole, renewalLoophole } from "../../social/loopholes";
import { sharedUrlOf } from "../../social/network-address";
import { type LinkedView, withView } from "../../social/view-link";
import { Segments } from "../common/choice";
import { Confirm } from "../common/confirm";
import { CopyField } from "../common/copy-field";
import { LoopholeAdvice } from "./loophole-advice";
import { QrCode } from "./qr-code";

interface Props {
  world: WorldInfo;
  links: ShareLink[];
  view: LinkedView;
  /** The switches for that view. */
  children: ComponentChildren;
  /** Given to a host. */
  onChange?(change: Fix): void;
}

/** One link at a time, so that the host's is not on a screen that is being shown to a class. */
export function Links({ world, links, view, children, onChange }: Props) {
  const chosen = useSignal<ShareLink["kind"]>();
  const renewing = useSignal<Role>();
  const link = links.find(({ kind }) => kind === chosen.value) ?? links[0];
  if (!link) return <p>This world is private. Ask its host for a link.</p>;
  const { kind, about, path } = link;
  const address = sharedUrlOf(withView(path, view));
  const role = renewing.value;

  return (
    <div class="links">
      <div>
        {links.length > 1 && (
          <Segments
            legend="Link for"
            options={links.map(({ kind, label }) => ({ value: kind, label }))}
            chosen={kind}
            onChoose={(kind) => (chosen.value = kind)}
          />
        )}
        <CopyField
          label="Link"
          action="Copy link"
          text={address}
          primary
          onCopied={() => kind === "host" && new Keyring(world.id).markHostLinkKept()}
        />
        <p class={kind === "host" ? "note warning" : "note"}>{about}</p>
        {children}
        {onChange && <LoopholeAdvice of={linkLoophole(kind, world.access)} onFix={onChange} />}
        {onChange && kind !== "plain" && kind !== "guest" && (
          <div class="link-actions">
            <button type="button" class="button" onClick={() => (renewing.value = kind)}>
              <RefreshCw /> Renew this link
            </button>
            {kind === "host" && (
              <button
                type="button"
                class="button"
                onClick={() => downloadHostLink(world, urlOf(path))}
              >
                <Download /> Save as a file
              </button>
            )}
          </div>
        )}
      </div>
      <QrCode text={address} />
      {role && onChange && (
        <Confirm
          title={`Renew the ${role} link?`}
          text={`The old link stops working at once, also for those who are here by it. ${RENEWAL_EFFECTS[role]}`}
          action="Renew it"
          onConfirm={() => onChange({ renew: role })}
          onClose={() => (renewing.value = undefined)}
        >
          <LoopholeAdvice of={renewalLoophole(role, world.access)} onFix={onChange} />
        </Confirm>
      )}
    </div>
  );
}

const RENEWAL_EFFECTS: Record<Role, string> = {
  host: "This browser stays host. Your other ones, and any copy that you kept, need the new link.",
  editor: "They keep only what anyone without a link may do.",
  viewer: "Pages that embed the world with it need the new code.",
};
