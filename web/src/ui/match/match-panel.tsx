import { Eye } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { isOwnMove, standingOf } from "../../match/standing";
import { EMPTY_SPACE } from "../../protocol/planes";
import { matchCommands } from "./commands";
import { matchViewOf } from "./match-view";
import "../../styles/match/panel.css";
import { useMount, useTitle } from "../common/hooks";
import { Ending } from "./ending";
import { InviteDialog, useInvitation } from "./invite-dialog";
import { Planning } from "./planning";
import { Rules } from "./rules";
import { Scoreboard } from "./scoreboard";

export function MatchPanel({ editor }: { editor: Editor }) {
  const view = matchViewOf(editor);
  const { session, hostingDialog } = editor;
  const [match, own] = [session.game.match.value, view.own.value];
  const name = session.world.value?.name;

  useTitle(match && isOwnMove(match, own) ? `Your move · ${name}` : name);
  useInvitation(editor);
  useMount((unmounted) => {
    const { lookAhead } = view;
    view.start(unmounted);
    editor.extensions.add(
      {
        title: "Match",
        commands: () => matchCommands(view),
        wayOut: () => (lookAhead.isOn.value ? () => lookAhead.stop() : undefined),
        offers: (species) => species === EMPTY_SPACE || view.costOf(species) !== undefined,
        noteOn: (species) => (view.costOf(species) ? `${view.costOf(species)} each` : undefined),
      },
      unmounted,
    );
  });

  if (!match) return null;
  const isOver = match.phase === "over";
  return (
    <section
      class="game-panel match"
      aria-label="Match"
      data-phase={match.phase}
      data-seated={own !== undefined}
    >
      <Scoreboard view={view} match={match} />
      {isOver && <Ending view={view} match={match} />}
      {!isOver && own !== undefined && <Planning view={view} match={match} />}
      {!isOver && own === undefined && (
        <p class="match-advice" aria-live="polite">
          <Eye /> You are watching, and the plans are secret. {standingOf(match, own)}.
        </p>
      )}
      {!isOver && <Rules />}
      {hostingDialog.value === "invite" && (
        <InviteDialog
          editor={editor}
          match={match}
          onClose={() => (hostingDialog.value = undefined)}
        />
      )}
    </section>
  );
}
