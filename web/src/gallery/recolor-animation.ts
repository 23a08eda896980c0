import { formatColor, parseColor } from "../world/color";
import { shownColors } from "../world/palette";

/** In a GIF, this byte's low bits give the size of the palette, which follows the header. */
const FLAGS_AT = 10;
const PALETTE_AT = 13;

/** One of the server's GIF files, whose palette lists the species, in the colours that are shown. */
export async function animationInShownColors(gif: Blob): Promise<Blob> {
  const bytes = new Uint8Array(await gif.arrayBuffer());
  const colors = Array.from({ length: 2 << ((bytes[FLAGS_AT] ?? 0) & 7) }, (_, number) =>
    formatColor(bytes.subarray(PALETTE_AT + 3 * number, PALETTE_AT + 3 * number + 3)),
  );
  bytes.set(shownColors(colors).flatMap(parseColor), PALETTE_AT);
  return new Blob([bytes], { type: gif.type });
}
