import { Flag } from "lucide-preact";
import { newChallenge } from "../../challenge/draft";
import { openDraft } from "../../challenge/kept-draft";
import type { Editor } from "../../editor/editor";
import { MAX_CHALLENGE_SIDE, type WorldInfo } from "../../protocol/generated";

export function whyNotAuthor({ game, edges, width, height }: WorldInfo): string | undefined {
  if (game) return "Only a sandbox can be made into a challenge.";
  return edges === "endless" || Math.max(width, height) > MAX_CHALLENGE_SIDE
    ? `A challenge’s world has edges, and at most ${MAX_CHALLENGE_SIDE.toLocaleString()} cells on each side.`
    : undefined;
}

export function beginAuthoring(editor: Editor, world: WorldInfo): void {
  const { session, toolbox } = editor;
  const species = session.palette.value?.species[toolbox.species.value || 1]?.name ?? "";
  openDraft(world.id, newChallenge(world.name, species));
  editor.closeDrawer();
}

/** In the menu of a sandbox. */
export function MakeChallengeButton({ editor }: { editor: Editor }) {
  const world = editor.session.world.value;
  if (!world || world.game || world.edges === "endless") return null;
  const whyNot = whyNotAuthor(world);
  return (
    <>
      <button
        type="button"
        class="button"
        disabled={!!whyNot}
        onClick={() => beginAuthoring(editor, world)}
      >
        <Flag /> Make a challenge
      </button>
      {whyNot && <p class="note">{whyNot}</p>}
    </>
  );
}
