import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { Keyring } from "../../net/keyring";
import type { Match } from "../../protocol/generated";
import { pathOf } from "../../social/links";
import { sharedUrlOf } from "../../social/network-address";
import { Segments } from "../common/choice";
import { CopyField } from "../common/copy-field";
import { Dialog } from "../common/dialog";
import { LoopbackWarning } from "../common/loopback-warning";
import { QrCode } from "../share/qr-code";

/** Offers the invitation while the other seat is free, and tells when somebody takes it. */
export function useInvitation({ session, hostingDialog }: Editor): void {
  const isWaiting = session.game.match.value?.phase === "waiting";
  useLayoutEffect(() => {
    const keyring = new Keyring(session.worldId);
    const { invitation, untried } = keyring.held;
    if (!isWaiting || !invitation) return;
    if (untried === invitation) {
      keyring.forget(invitation);
      session.toasts.hint("That link is for your opponent’s browser. This one keeps its own seat.");
    } else {
      hostingDialog.value = "invite";
    }
    return () => {
      if (hostingDialog.value === "invite") hostingDialog.value = undefined;
      session.toasts.hint("Your opponent is here.");
    };
  }, [isWaiting]);
}

interface Props {
  editor: Editor;
  match: Match;
  onClose(): void;
}

/** What Share opens in a match: a link for each way to take part. */
export function InviteDialog({ editor: { session }, match, onClose }: Props) {
  const { seat, invitation } = new Keyring(session.worldId).held;
  const links = [
    {
      label: "Opponent",
      key: invitation,
      about: "Whoever opens it plays against you. The match begins when they do.",
    },
    {
      label: "Teammate",
      key: seat,
      about:
        "Whoever opens it sees and changes your plan. It also brings you back on another device.",
    },
  ].filter(({ key }) => key);
  const watching = {
    label: "Spectator",
    key: undefined,
    about: "Whoever opens it watches, and sees no plan.",
  };
  const options = [...links, watching].map((link) => ({ ...link, value: link.label }));
  const isInviting = match.phase === "waiting" && invitation;
  const chosen = useSignal(isInviting ? "Opponent" : watching.label);
  const { key, about } = links.find(({ label }) => label === chosen.value) ?? watching;
  const link = sharedUrlOf(pathOf("w", session.worldId, key));
  return (
    <Dialog
      title={isInviting ? "Invite your opponent" : "Share this match"}
      kind="sheet"
      onClose={onClose}
    >
      {options.length > 1 && (
        <Segments
          legend="Whom the link is for"
          options={options}
          chosen={chosen.value}
          onChoose={(label) => (chosen.value = label)}
        />
      )}
      <p>{about}</p>
      <CopyField label="Link" action="Copy link" text={link} primary />
      <QrCode text={link} />
      <LoopbackWarning />
      {isInviting && (
        <button type="button" class="button" onClick={onClose}>
          Plan while I wait
        </button>
      )}
    </Dialog>
  );
}
