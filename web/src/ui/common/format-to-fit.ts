import { signal } from "@preact/signals";
import { formatShort } from "./format";

const NARROW = matchMedia("(width < 1240px)");
const isNarrow = signal(NARROW.matches);
NARROW.addEventListener("change", () => (isNarrow.value = NARROW.matches));

/** A count with all its digits, unless the window is too narrow for them. */
export function formatToFit(count: number): string {
  return isNarrow.value ? formatShort(count) : count.toLocaleString();
}
