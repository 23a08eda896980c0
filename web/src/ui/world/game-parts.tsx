// What challenges, matches, plots and classes add to a world's page. A sandbox loads none of it.

import { isAuthoring } from "../../challenge/authoring";
import type { Editor } from "../../editor/editor";
import { lazy } from "../common/lazy";
import { WorkbenchPart } from "../workbench/workbench-part";

const ChallengePanel = lazy(
  async () => (await import("../challenge/challenge-panel")).ChallengePanel,
);
const ChallengeMarks = lazy(
  async () => (await import("../challenge/challenge-marks")).ChallengeMarks,
);
const AuthorPanel = lazy(async () => (await import("../challenge/author-panel")).AuthorPanel);
const MatchPanel = lazy(async () => (await import("../match/match-panel")).MatchPanel);
const MatchMarks = lazy(async () => (await import("../match/match-marks")).MatchMarks);
const PlotsPanel = lazy(async () => (await import("../plots/plots-panel")).PlotsPanel);
const PlotMarks = lazy(async () => (await import("../plots/plot-marks")).PlotMarks);
const AssignmentPanel = lazy(
  async () => (await import("../class/assignment-panel")).AssignmentPanel,
);

export function GamePanels({ editor }: { editor: Editor }) {
  const world = editor.session.world.value;
  return (
    <div class="game-slot">
      {isAuthoring.value && <AuthorPanel editor={editor} />}
      {world?.game === "challenge" && !isAuthoring.value && <ChallengePanel editor={editor} />}
      {world?.game === "match" && <MatchPanel editor={editor} />}
      {(world?.plots || world?.budget) && <PlotsPanel editor={editor} />}
      {(world?.class || world?.frozen) && <AssignmentPanel editor={editor} />}
    </div>
  );
}

/** They lie over the cells. */
export function GameMarks({ editor }: { editor: Editor }) {
  const world = editor.session.world.value;
  return (
    <>
      {(world?.game === "challenge" || isAuthoring.value) && <ChallengeMarks editor={editor} />}
      {world?.game === "match" && <MatchMarks editor={editor} />}
      {world?.plots && <PlotMarks editor={editor} />}
      <WorkbenchPart name="Marks" editor={editor} />
    </>
  );
}
