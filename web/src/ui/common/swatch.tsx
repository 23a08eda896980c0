import { isOn } from "../../browser/view-settings";
import { GLYPH_BOX, GLYPH_LINE, glyphOf, inkOn } from "../../view/glyphs";
import { parseColor } from "../../view/renderer";

/** A species as its cells look from close by. */
export function Swatch({ number, color }: { number: number; color: string }) {
  return (
    <svg
      class="swatch"
      viewBox={`0 0 ${GLYPH_BOX} ${GLYPH_BOX}`}
      style={{ "--color": color }}
      aria-hidden="true"
    >
      {isOn("glyphs") && (
        <path d={glyphOf(number)} stroke={inkOn(parseColor(color))} stroke-width={GLYPH_LINE} />
      )}
    </svg>
  );
}
