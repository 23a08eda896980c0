import { useLayoutEffect, useRef } from "preact/hooks";
import type { MismatchedPattern } from "../../editor/importer";
import { describeEdges } from "../../rules/edges";
import { Dialog } from "../common/dialog";
import { PatternCredit } from "../common/pattern-credit";
import type { DialogProps } from "../common/props";
import { GhostPicture } from "./ghost-picture";
import { MissingRuleDialog } from "./missing-rule-dialog";

/** Says why a pattern does not suit this world, and offers what would. */
export function MismatchDialog({
  editor,
  world,
  mismatch,
  onClose,
}: DialogProps & { mismatch: MismatchedPattern }) {
  const { importer, session } = editor;
  const { stamp, file } = mismatch;
  const endless = stamp.endless_world;
  const { too_big: tooBig, resize, new_world: newWorld, new_world_with_marks: withMarks } = stamp;

  // What was said and offered holds only for the world as it was when the pattern was read.
  const state = [world.width, world.height, world.edges, world.shift, world.rules_revision].join();
  const stateWhenRead = useRef(state);
  useLayoutEffect(() => {
    if (state === stateWhenRead.current) return;
    onClose();
    importer.take(file, { repeats: mismatch.repeats });
  }, [state]);

  if (stamp.missing_rule) {
    return <MissingRuleDialog {...{ editor, stamp, onClose }} complaint={mismatch.complaint} />;
  }

  const isOnlyMarks = withMarks && stamp.pastable && !tooBig && !stamp.warning;
  const offers = [
    isOnlyMarks && { label: "Paste it without marks", run: () => importer.accept(mismatch) },
    resize &&
      !session.whyDenied("resize") && {
        label: `Resize this world to ${resize.width} × ${resize.height}`,
        run: () => importer.accept(mismatch, resize),
      },
    newWorld &&
      !isOnlyMarks && {
        label: withMarks ? "Open it in a new world, without marks" : "Open it in a new world",
        run: () => importer.openInNewWorld(file, newWorld),
      },
    endless &&
      !isOnlyMarks && {
        label: "Open it in an endless world",
        run: () => importer.openInNewWorld(file, endless),
      },
    withMarks && {
      label: "Open it in a new world, with marks",
      run: () => importer.openInNewWorld(file, withMarks),
    },
    stamp.pastable &&
      !isOnlyMarks && {
        label: tooBig ? "Paste the part that fits" : "Paste it anyway",
        run: () => importer.accept(mismatch),
      },
  ].filter((offer) => !!offer);

  const trouble = tooBig ? "This pattern is too big" : "This pattern may act differently here";
  const title = isOnlyMarks ? "This pattern has marks" : trouble;
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      {stamp.pastable && <GhostPicture ghost={stamp.ghost} palette={session.palette.value} />}
      <PatternCredit credit={stamp} />
      {tooBig && <p>{tooBig}</p>}
      {stamp.warning && <p>{stamp.warning}</p>}
      {!tooBig && !isOnlyMarks && stamp.needs_room && <p>{stamp.needs_room}</p>}
      {withMarks && (
        <p>
          It is made for a History rule, which marks cells and shows where life has been. Without
          marks, only its live cells are kept.
        </p>
      )}
      {offers.map(({ label, run }, index) => (
        <button key={label} type="button" class={index ? "button" : "button primary"} onClick={run}>
          {label}
        </button>
      ))}
      {newWorld?.width && newWorld.edges !== "endless" && (
        <p class="note">
          A new world would be {newWorld.width} × {newWorld.height}, with{" "}
          {describeEdges(newWorld.edges ?? "dead")}.
        </p>
      )}
    </Dialog>
  );
}
