import { useLayoutEffect, useRef } from "preact/hooks";
import type { MismatchedPattern } from "../../editor/importer";
import { EDGES } from "../../protocol/generated";
import { labelOf } from "../../protocol/unknown-values";
import { Dialog } from "../common/dialog";
import { PatternCredit } from "../common/pattern-credit";
import type { DialogProps } from "../common/props";
import { GhostPicture } from "./ghost-picture";

/** Says why a pattern does not suit this world, and offers what would. */
export function MismatchDialog({
  editor,
  world,
  mismatch,
  onClose,
}: DialogProps & { mismatch: MismatchedPattern }) {
  const { importer, session } = editor;
  const { stamp } = mismatch;
  const { too_big: tooBig, resize, new_world: newWorld } = stamp;

  // What was said and offered holds only for the world as it was when the pattern was read.
  const state = [world.width, world.height, world.edges, world.rules_revision].join();
  const stateWhenRead = useRef(state);
  useLayoutEffect(() => {
    if (state === stateWhenRead.current) return;
    onClose();
    importer.take(mismatch.file, { repeats: mismatch.repeats });
  }, [state]);

  const offers = [
    resize &&
      !session.whyDenied("resize") && {
        label: `Resize this world to ${resize.width} × ${resize.height}`,
        run: () => importer.accept(mismatch, resize),
      },
    newWorld && {
      label: "Open it in a new world",
      run: () => importer.openInNewWorld(mismatch, newWorld),
    },
    stamp.pastable && {
      label: tooBig ? "Paste the part that fits" : "Paste it anyway",
      run: () => importer.accept(mismatch),
    },
  ].filter((offer) => !!offer);

  const title = tooBig ? "This pattern is too big" : "This pattern may act differently here";
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      {stamp.pastable && <GhostPicture ghost={stamp.ghost} palette={session.palette.value} />}
      <PatternCredit credit={stamp} />
      {tooBig && <p>{tooBig}</p>}
      {stamp.warning && <p>{stamp.warning}</p>}
      {offers.map(({ label, run }, index) => (
        <button key={label} type="button" class={index ? "button" : "button primary"} onClick={run}>
          {label}
        </button>
      ))}
      {newWorld?.width && (
        <p class="note">
          A new world would be {newWorld.width} × {newWorld.height}, with{" "}
          {labelOf(EDGES, newWorld.edges ?? "dead").toLowerCase()} edges.
        </p>
      )}
    </Dialog>
  );
}
