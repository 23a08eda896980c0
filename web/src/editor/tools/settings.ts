import { signal } from "@preact/signals";
import { type Mirror, USUAL_BRUSH_SIZE, USUAL_DENSITY } from "../../protocol/generated";

export function randomUint32(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** How the tools draw. */
export class ToolSettings {
  readonly brushSize = signal(USUAL_BRUSH_SIZE);
  /** Of lines and outlines, which are mostly wanted thinner than a brush. */
  readonly lineSize = signal(1);
  readonly square = signal(false);
  readonly filled = signal(false);
  /** Of a random fill, in percent. */
  readonly density = signal(USUAL_DENSITY);
  readonly mirror = signal<Mirror>();
  /** A paste's empty cells erase what is under them. */
  readonly replace = signal(false);
  /** For the next spray or random fill. It is drawn beforehand, so that the preview is exact. */
  readonly seed = signal(randomUint32());
}
