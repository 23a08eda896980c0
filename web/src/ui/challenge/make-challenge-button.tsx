import { Flag } from "lucide-preact";
import { KeptWork } from "../../browser/kept-work";
import { authoring } from "../../challenge/authoring";
import { newChallenge } from "../../challenge/draft";
import type { Editor } from "../../editor/editor";
import { type Challenge, MAX_CHALLENGE_SIDE } from "../../protocol/generated";

/** In the menu of a sandbox. The draft of an earlier visit is taken up again. */
export function MakeChallengeButton({ editor }: { editor: Editor }) {
  const { session, toolbox } = editor;
  const world = session.world.value;
  if (!world || world.game || world.edges === "endless") return null;
  const isTooLarge = Math.max(world.width, world.height) > MAX_CHALLENGE_SIDE;
  const begin = () => {
    const species = session.palette.value?.species[toolbox.species.value || 1]?.name ?? "";
    const kept = new KeptWork<Challenge>("challenge-drafts", world.id).load();
    authoring.value ??= kept ?? newChallenge(world.name, species);
    editor.closeDrawer();
  };
  return (
    <>
      <button type="button" class="button" disabled={isTooLarge} onClick={begin}>
        <Flag /> Make a challenge
      </button>
      {isTooLarge && (
        <p class="note">A challenge’s world is at most {MAX_CHALLENGE_SIDE} cells on each side.</p>
      )}
    </>
  );
}
