import type { Signal } from "@preact/signals";
import type { Point } from "../protocol/geometry";
import { shiftedPoint } from "../protocol/origin";
import type { Editor } from "./editor";

/** Keeps what is in hand over the same cells. The draft and the selection do that themselves. */
export function followResizes({ session, toolbox, floating, pointer, inspector }: Editor): void {
  session.listenToResizes((by) => {
    // The view jumps to fit the new size, so the rest of a drag would land somewhere else.
    const tool = toolbox.gesture.value?.tool;
    if (tool?.isFreehand) toolbox.finishGesture();
    else if (tool) toolbox.cancelGesture();

    floating.shift(by);
    const cells: Signal<Point | undefined>[] = [pointer.keyCell, inspector.pressed];
    for (const cell of cells) cell.value &&= shiftedPoint(cell.value, by);
  });
}
