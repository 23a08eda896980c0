import { clamp } from "../../protocol/geometry";

/** Between a card and the edge of the free area. */
const MARGIN = 10;

/**
 * Moves `card` to the place in the free area that is nearest to a control, rings that control,
 * and tells the CSS where to draw the line between them. Returns what takes the ring away.
 */
export function pointAt(card: HTMLElement, selector: string): (() => void) | undefined {
  const control = document.querySelector<HTMLElement>(selector);
  const area = card.closest(".free-area")?.getBoundingClientRect();
  if (!control || !area) return undefined;
  const box = control.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const [x, y] = [box.x + box.width / 2 - area.x, box.y + box.height / 2 - area.y];
  const left = clamp(x - width / 2, x < 0 ? MARGIN : 2, area.width - width - 2);
  const top = clamp(y - height / 2, MARGIN, area.height - height - MARGIN);
  const [side, along, reach] =
    y > area.height
      ? ["below", x - left, y - box.height / 2 - top - height]
      : y < 0
        ? ["above", x - left, top - y - box.height / 2]
        : ["left", y - top, left - x - box.width / 2];

  card.dataset.points = side;
  for (const [name, pixels] of Object.entries({ left, top, along, reach })) {
    card.style.setProperty(`--${name}`, `${pixels}px`);
  }
  control.dataset.prompted = "";
  return () => delete control.dataset.prompted;
}
