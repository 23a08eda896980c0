import { parseColor } from "./renderer";

/** Gives each pixel of `canvas` the colour of a cell. `cells` has one or two hexadecimal digits for each. */
export function drawDigits(canvas: HTMLCanvasElement, cells: string, colors: string[]): void {
  const pixels = colors.map((color) => [...parseColor(color), 255]);
  const image = new ImageData(canvas.width, canvas.height);
  const digits = cells.length > canvas.width * canvas.height ? 2 : 1;
  for (let at = 0; at * digits < cells.length; at++) {
    const species = Number.parseInt(cells.slice(at * digits, (at + 1) * digits), 16);
    image.data.set(pixels[species] ?? pixels[0] ?? [], 4 * at);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
