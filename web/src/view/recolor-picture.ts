import CRC32 from "crc-32";
import { formatColor, parseColor } from "../world/color";
import { shownColors } from "../world/palette";

const SIGNATURE_BYTES = 8;
/** A chunk has its length and its type before its data, and a checksum after. */
const FIELD_BYTES = 4;
const PALETTE_TYPE = 0x504c_5445;

/** One of the server's PNG files, whose palette lists the species, in the colours that are shown. */
export async function decodeInShownColors(png: Blob): Promise<ImageBitmap> {
  const bytes = new Uint8Array(await png.arrayBuffer());
  const fields = new DataView(bytes.buffer);
  for (let at = SIGNATURE_BYTES; at + 3 * FIELD_BYTES <= bytes.length; ) {
    const [type, data] = [at + FIELD_BYTES, at + 2 * FIELD_BYTES];
    const end = data + fields.getUint32(at);
    if (fields.getUint32(type) === PALETTE_TYPE) {
      const colors = Array.from({ length: (end - data) / 3 }, (_, number) =>
        formatColor(bytes.subarray(data + 3 * number, data + 3 * number + 3)),
      );
      bytes.set(shownColors(colors).flatMap(parseColor), data);
      fields.setInt32(end, CRC32.buf(bytes.subarray(type, end)));
    }
    at = end + FIELD_BYTES;
  }
  return createImageBitmap(new Blob([bytes]));
}

/** Makes a canvas show one of the server's pictures. It keeps the old one until then. */
export async function drawInShownColors(canvas: HTMLCanvasElement, file: Blob): Promise<void> {
  const picture = await decodeInShownColors(file);
  // Shrinking it without smoothing would drop lone cells.
  canvas.style.imageRendering = picture.width > canvas.clientWidth * devicePixelRatio ? "auto" : "";
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}
