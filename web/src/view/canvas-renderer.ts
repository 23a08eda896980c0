import { CHUNK_SIDE, type ChunkId } from "../protocol/geometry";
import { type Camera, chunksIn, type Rect, toScreen } from "./camera";
import { otherOf, type Renderer, type Rgb, speciesOf, visiblePart } from "./renderer";

const BLENDS = 256;

/** For where WebGL is missing or was lost: a small canvas for each chunk. */
export class CanvasRenderer implements Renderer {
  readonly canvas = document.createElement("canvas");
  private readonly pictures = new Map<ChunkId, HTMLCanvasElement>();
  private readonly cells = new Map<ChunkId, Uint8Array>();
  private readonly image = new ImageData(CHUNK_SIDE, CHUNK_SIDE);
  /** Each blend as the four bytes of a pixel. */
  private pixelOf = new Uint32Array();
  private background = "black";

  reset(colors: Rgb[]): void {
    this.pictures.clear();
    this.cells.clear();
    const pixels = Array.from({ length: BLENDS }, (_, blend) => [...colorOf(blend, colors), 255]);
    this.pixelOf = new Uint32Array(new Uint8ClampedArray(pixels.flat()).buffer);
    this.background = `rgb(${colors[0]})`;
  }

  store(id: ChunkId, cells: Uint8Array | undefined): void {
    if (!cells) {
      this.pictures.delete(id);
      this.cells.delete(id);
      return;
    }
    this.cells.set(id, cells);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < cells.length; at++) pixels[at] = this.pixelOf[cells[at] ?? 0] ?? 0;
    const picture = this.pictures.get(id) ?? this.allocate(id);
    picture.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  draw(camera: Camera, visible: Rect, glyphs?: HTMLCanvasElement): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const world = toScreen(camera, visible);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.fillStyle = this.background;
    context.fillRect(world.x, world.y, world.width, world.height);
    context.imageSmoothingEnabled = camera.scale < 1;

    for (const id of chunksIn(visible)) {
      const picture = this.pictures.get(id);
      const cells = this.cells.get(id);
      if (!picture || !cells) continue;
      const part = visiblePart(id, visible);
      const source = [part.x % CHUNK_SIDE, part.y % CHUNK_SIDE, part.width, part.height] as const;
      const { x, y, width, height } = toScreen(camera, part);
      context.drawImage(picture, ...source, x, y, width, height);
      if (glyphs) drawGlyphs(context, glyphs, camera, part, cells);
    }
  }

  dispose(): void {
    this.canvas.remove();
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
