import { overlap } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea } from "../protocol/chunks";
import { toCells } from "../protocol/planes";
import { type Camera, type Rect, toScreen } from "./camera";
import type { Layer } from "./layers";
import { otherOf, type Picture, type Renderer, type Rgb, speciesOf } from "./renderer";

const BLENDS = 256;

/** For where WebGL is missing or was lost: a small canvas for each chunk. */
export class CanvasRenderer implements Renderer {
  readonly canvas = document.createElement("canvas");
  private readonly pictures = new Map<ChunkId, HTMLCanvasElement>();
  private readonly cells = new Map<ChunkId, Uint8Array>();
  private readonly image = new ImageData(CHUNK_SIDE, CHUNK_SIDE);
  /** Each blend as the four bytes of a pixel. */
  private pixelOf = new Uint32Array();
  private background: Rgb = [0, 0, 0];

  reset(colors: Rgb[]): void {
    this.pictures.clear();
    this.cells.clear();
    const pixels = Array.from({ length: BLENDS }, (_, blend) => [...colorOf(blend, colors), 255]);
    this.pixelOf = new Uint32Array(new Uint8ClampedArray(pixels.flat()).buffer);
    this.background = colors[0] ?? this.background;
  }

  store(id: ChunkId, chunk: Picture): void {
    const cells = "planes" in chunk ? toCells(chunk.planes) : chunk.blends;
    this.cells.set(id, cells);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < cells.length; at++) pixels[at] = this.pixelOf[cells[at] ?? 0] ?? 0;
    const picture = this.pictures.get(id) ?? this.allocate(id);
    picture.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  forget(id: ChunkId): void {
    this.pictures.delete(id);
    this.cells.delete(id);
  }

  draw(camera: Camera, visible: Rect, layers: Layer[], glyphs?: HTMLCanvasElement): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.fill(toScreen(camera, visible), this.background);
    layers.forEach((layer, beneath) => {
      if (beneath > 0) this.fill(toScreen(camera, layer.cells), this.background);
      this.drawLayer(context, camera, layer, layer.level === 0 ? glyphs : undefined);
    });
  }

  fill({ x, y, width, height }: Rect, color: Rgb): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    context.fillStyle = `rgb(${color})`;
    context.fillRect(x, y, width, height);
  }

  dispose(): void {
    this.canvas.remove();
  }

  private drawLayer(
    context: CanvasRenderingContext2D,
    camera: Camera,
    layer: Layer,
    glyphs?: HTMLCanvasElement,
  ): void {
    const dot = 2 ** layer.level;
    context.imageSmoothingEnabled = camera.scale * dot < 1;
    for (const id of layer.chunks.keys()) {
      const picture = this.pictures.get(id);
      const cells = this.cells.get(id);
      const area = chunkArea(id);
      const part = overlap(area, layer.cells);
      if (!picture || !cells || !part) continue;
      const [left, top] = [(part.x - area.x) / dot, (part.y - area.y) / dot];
      const { x, y, width, height } = toScreen(camera, part);
      context.drawImage(
        picture,
        left,
        top,
        part.width / dot,
        part.height / dot,
        x,
        y,
        width,
        height,
      );
      if (glyphs) drawGlyphs(context, glyphs, camera, part, cells);
    }
  }

  private allocate(id: ChunkId): HTMLCanvasElement {
    const picture = document.createElement("canvas");
    picture.width = CHUNK_SIDE;
    picture.height = CHUNK_SIDE;
    this.pictures.set(id, picture);
    return picture;
  }
}

/** Mixed as light, as the shader does. */
function colorOf(blend: number, colors: Rgb[]): number[] {
  const [one, other] = [colors[speciesOf(blend)], colors[otherOf(blend)]];
  return [0, 1, 2].map((at) => Math.hypot(one?.[at] ?? 0, other?.[at] ?? 0) / Math.SQRT2);
}

function drawGlyphs(
  context: CanvasRenderingContext2D,
  glyphs: HTMLCanvasElement,
  camera: Camera,
  part: Rect,
  cells: Uint8Array,
): void {
  const side = glyphs.height;
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x; x < part.x + part.width; x++) {
      const blend = cells[(y % CHUNK_SIDE) * CHUNK_SIDE + (x % CHUNK_SIDE)];
      if (!blend) continue;
      const left = Math.max(speciesOf(blend), otherOf(blend)) * side;
      const cell = toScreen(camera, { x, y, width: 1, height: 1 });
      context.drawImage(glyphs, left, 0, side, side, cell.x, cell.y, cell.width, cell.height);
    }
  }
}
