import { useSignal } from "@preact/signals";
import { RefreshCw } from "lucide-preact";
import type { Role } from "../../protocol/generated";
import type { ShareLink } from "../../social/links";
import { Segments } from "../common/choice";
import { Confirm } from "../common/confirm";
import { CopyField } from "./copy-field";
import { QrCode } from "./qr-code";

interface Props {
  links: ShareLink[];
  /** Given if the player may. */
  onRenew?(role: Role): void;
}

/** One link at a time, so that the host's is not on a screen that is being shown to a class. */
export function Links({ links, onRenew }: Props) {
  const chosen = useSignal<ShareLink["kind"]>();
  const renewing = useSignal<Role>();
  const link = links.find(({ kind }) => kind === chosen.value) ?? links[0];
  if (!link) return <p>This world is private. Ask its host for a link.</p>;
  const { kind, about, path } = link;
  const address = location.origin + path;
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
        <CopyField label="Link" action="Copy link" text={address} primary />
        <p class={kind === "host" ? "note warning" : "note"}>{about}</p>
        {onRenew && kind !== "plain" && kind !== "guest" && (
          <button type="button" class="button" onClick={() => (renewing.value = kind)}>
            <RefreshCw /> Renew this link
          </button>
        )}
      </div>
      <QrCode text={address} />
      {role && (
        <Confirm
          title={`Renew the ${role} link?`}
          text={`The old link stops working at once, also for those who are here by it. ${RENEWAL_EFFECTS[role]}`}
          action="Renew it"
          onConfirm={() => onRenew?.(role)}
          onClose={() => (renewing.value = undefined)}
        />
      )}
    </div>
  );
}

const RENEWAL_EFFECTS: Record<Role, string> = {
  host: "This browser stays host. Your other ones need the new link.",
  editor: "They keep only what anyone without a link may do.",
  viewer: "Pages that embed the world with it need the new code.",
};
