import { distance, type Point } from "../protocol/geometry";

/** What systems allow between the two clicks, unless told otherwise. */
const DOUBLE_CLICK_MS = 500;
const MOUSE_SLOP_PX = 5;
const FINGER_SLOP_PX = 24;

const CONTROLS = "button, a, label, input, select, textarea, summary, .stage, dialog";
/** Nobody means to press these twice in a row. */
const ONCE_ONLY = '[type="submit"], [popovertarget], .danger';
const REST_OF_A_CLICK = ["mousedown", "pointerup", "mouseup", "click", "dblclick"] as const;

interface Press {
  at: Point;
  control: Element;
  /** Changes when the same element has come to do something else. */
  meaning: string;
}

/**
 * Drops the second click of a double click if the first has changed what lies under the pointer:
 * it would land on something that the player has not seen yet.
 */
export function guardAgainstDoubleClicks(): void {
  let pressed: Press | undefined;
  let clicked: (Press & { time: number }) | undefined;
  let isDropping = false;
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    handle: (event: WindowEventMap[Type]) => void,
  ) => addEventListener(type, handle, { capture: true });

  on("pointerdown", (event) => {
    pressed = event.isPrimary && event.button === 0 ? pressOf(event) : undefined;
    isDropping =
      !!pressed &&
      !!clicked &&
      event.timeStamp - clicked.time < DOUBLE_CLICK_MS &&
      isNear(event, clicked) &&
      !isRepeatable(clicked, pressed);
    if (isDropping) event.stopImmediatePropagation();
  });
  on("pointerup", (event) => {
    if (isDropping) return;
    clicked = pressed && isNear(event, pressed) ? { ...pressed, time: event.timeStamp } : undefined;
  });
  for (const type of REST_OF_A_CLICK) {
    on(type, (event) => {
      // A click that a key or a script makes has no count.
      if (!isDropping || (type === "click" && event.detail === 0)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }
  // Whoever types in between is not double-clicking.
  for (const type of ["keydown", "beforeinput"] as const) on(type, () => (clicked = undefined));
}

function pressOf({ target, clientX, clientY }: PointerEvent): Press | undefined {
  if (!(target instanceof Element)) return undefined;
  const control = target.closest(CONTROLS) ?? target;
  return { at: [clientX, clientY], control, meaning: meaningOf(control) };
}

function meaningOf(control: Element): string {
  // The cursor tells the tool. A command's button keeps its job as it turns from Play to Pause.
  if (control.matches(".stage")) return getComputedStyle(control).cursor;
  return control.matches("button:not([aria-keyshortcuts])") ? (control.textContent ?? "") : "";
}

function isNear({ clientX, clientY, pointerType }: PointerEvent, { at }: Press): boolean {
  const slop = pointerType === "touch" ? FINGER_SLOP_PX : MOUSE_SLOP_PX;
  return distance([clientX, clientY], at) <= slop;
}

function isRepeatable(first: Press, second: Press): boolean {
  const { control, meaning } = first;
  if (control === second.control) return meaning === second.meaning && !control.matches(ONCE_ONLY);
  // Two taps may fall on neighbours, which were both there to see.
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const [x, y] = second.at;
  const isBeside = x < left || x > right || y < top || y > bottom;
  return isBeside && document.elementFromPoint(...first.at)?.closest(CONTROLS) === control;
}
