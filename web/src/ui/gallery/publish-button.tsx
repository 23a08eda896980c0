import { Images } from "lucide-preact";
import { socialCommands } from "../../commands/social";
import { whyNotPublish, whyNotPublishChallenge } from "../../gallery/permission";
import type { PanelProps } from "../common/props";
import { useGalleryMode } from "./use-gallery-mode";

/** Leads from Share to the dialog. Where the gallery is off, there is nothing. */
export function PublishButton({ editor, world }: PanelProps) {
  if (useGalleryMode() === "off") return null;
  const { label, run } = socialCommands(editor).publish;
  const { role, game } = editor.session;
  const challenge = game.challenge.value;
  // Somebody else's challenge is not this player's to publish.
  if (challenge && (challenge.id || challenge.creation || world.class)) return null;
  const whyNot =
    whyNotPublish(role.value, world.access) ??
    (challenge && whyNotPublishChallenge(game.attempt.value));
  const about = challenge
    ? "Others get a copy to solve, without your cells."
    : "Keep this moment where anybody can find it and play a copy.";
  return (
    <>
      <hr />
      <button type="button" class="button" disabled={!!whyNot} onClick={run}>
        <Images /> {challenge ? "Share this challenge" : label}
      </button>
      <p class="note">{whyNot ?? about}</p>
    </>
  );
}
