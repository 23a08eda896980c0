import { parseColor } from "./renderer";

/** Gives each pixel of `canvas` the colour of a cell. `cells` has a hexadecimal digit for each. */
export function drawDigits(canvas: HTMLCanvasElement, cells: string, colors: string[]): void {
  const pixels = colors.map((color) => [...parseColor(color), 255]);
  const image = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < cells.length; at++) {
    image.data.set(pixels[Number.parseInt(cells.charAt(at), 16)] ?? pixels[0] ?? [], 4 * at);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
