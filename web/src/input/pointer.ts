import type { Editor } from "../editor/editor";
import { hand } from "../editor/tools/hand";
import { pingTool } from "../editor/tools/pickers";
import type { Point } from "../protocol/geometry";
import { isPopoverOpen } from "./focus";
import { Touches } from "./touches";

const LEFT_BUTTON = 0;
const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;

/** Turns mouse, pen and fingers on the stage into the editor's gestures. */
export function listenToPointer(stage: HTMLElement, editor: Editor, signal: AbortSignal): void {
  const { toolbox } = editor;
  const touches = new Touches(toolbox, editor.viewport);
  const on = (type: `pointer${"down" | "move" | "up" | "cancel" | "leave"}`, handle: Handler) =>
    stage.addEventListener(type, handle, { signal });

  on("pointerdown", (event) => {
    // This press closes the popover, and that is all that it should do.
    if (isPopoverOpen()) return;
    stage.setPointerCapture(event.pointerId);
    editor.keyCursor.hide();
    const at = positionOf(event);
    if (isFinger(event)) touches.down(event.pointerId, at, event.timeStamp);
    else if (event.button === MIDDLE_BUTTON) toolbox.beginGesture(at, { tool: hand });
    else if (event.altKey && event.button === LEFT_BUTTON)
      toolbox.beginGesture(at, { tool: pingTool });
    else if (event.button <= RIGHT_BUTTON) {
      toolbox.beginGesture(at, { erase: event.button === RIGHT_BUTTON });
    }
  });

  on("pointermove", (event) => {
    editor.pointer.onScreen.value = positionOf(event);
    // A finger may be the first of a pinch, which should leave a floating pattern where it is.
    if (!isFinger(event)) {
      editor.keyCursor.hide();
      editor.floating.follow(editor.viewport.toWorld(positionOf(event)));
    }
    // These are the positions between two frames. Plain http does not have them.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const at of (samples.length > 0 ? samples : [event]).map(positionOf)) {
      if (isFinger(event)) touches.move(event.pointerId, at, event.timeStamp);
      else toolbox.gesture.value?.move(at);
    }
  });

  on("pointerup", (event) => {
    if (isFinger(event)) touches.up(event.pointerId);
    else toolbox.finishGesture();
    // The next key would light its focus ring, around the whole window.
    stage.blur();
  });

  on("pointercancel", (event) => {
    touches.cancel(event.pointerId);
    toolbox.cancelGesture();
  });

  on("pointerleave", () => {
    editor.pointer.onScreen.value = undefined;
  });

  // Chrome would take a fast stroke for a fling, and spend the next tap on stopping it.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), {
    passive: false,
    signal,
  });

  // The right button erases, and the middle one would start the browser's own scrolling.
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  stage.addEventListener(
    "mousedown",
    (event) => event.button === MIDDLE_BUTTON && event.preventDefault(),
    { signal },
  );
}

type Handler = (event: PointerEvent) => void;

function positionOf({ clientX, clientY }: PointerEvent): Point {
  return [clientX, clientY];
}

function isFinger({ pointerType }: PointerEvent): boolean {
  return pointerType === "touch";
}
