import type { Area } from "./generated";
import type { Span } from "./stroke";

/** The parts of a stroke that lie in none of the areas. */
export function spansOutside(spans: Span[], areas: Area[]): Span[] {
  return areas.reduce((rest, area) => rest.flatMap((span) => around(span, area)), spans);
}

function around(span: Span, { x, y, width, height }: Area): Span[] {
  if (span.y < y || span.y >= y + height) return [span];
  return [
    { ...span, right: Math.min(span.right, x) },
    { ...span, left: Math.max(span.left, x + width) },
  ].filter(({ left, right }) => left < right);
}
