import { LONGEST_RLE } from "../editor/selection";
import { readStamp } from "../net/patterns";

/**
 * What to put in a paste of `rle`, with the credit of the pattern that it grew from. For a large
 * one, that is the name under which the server holds it.
 */
export async function pastable(worldId: string, rle: string, grewFrom = ""): Promise<string> {
  const comments = /^(#.*\n)*/.exec(grewFrom)?.[0] ?? "";
  const text = comments.replace(/^#CXRLE.*\n/m, "") + rle;
  return text.length <= LONGEST_RLE ? text : (await readStamp(worldId, text)).pattern;
}
