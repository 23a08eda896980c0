import { overlap, wholeOf } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea, withinChunk } from "../protocol/chunks";
import { middleOfCell } from "../protocol/geometry";
import { toCells } from "../protocol/planes";
import { type Camera, fromWorld, type Rect, toScreen } from "./camera";
import { GLYPH_COLUMNS } from "./glyphs";
import type { Hexagons } from "./hexagons/load";
import type { Layer } from "./layers";
import {
  type Blends,
  bitsFor,
  otherOf,
  type Picture,
  type Renderer,
  type Rgb,
  speciesOf,
} from "./renderer";

/** For where WebGL is missing or was lost: a small canvas for each chunk. */
export class CanvasRenderer implements Renderer {
  readonly canvas = document.createElement("canvas");
  private readonly pictures = new Map<ChunkId, HTMLCanvasElement>();
  private readonly cells = new Map<ChunkId, Blends>();
  private readonly image = new ImageData(CHUNK_SIDE, CHUNK_SIDE);
  /** Each blend as the four bytes of a pixel, or 0 until it is first seen. */
  private pixelOf = new Uint32Array();
  private colors: Rgb[] = [];
  private hexagons?: Hexagons;

  constructor(private readonly isTransparent = false) {}

  reset(colors: Rgb[], hexagons?: Hexagons): void {
    this.pictures.clear();
    this.cells.clear();
    this.pixelOf = new Uint32Array(4 ** bitsFor(colors.length));
    this.colors = colors;
    this.hexagons = hexagons;
  }

  store(id: ChunkId, chunk: Picture): void {
    const cells = "planes" in chunk ? toCells(chunk.planes) : chunk.blends;
    this.cells.set(id, cells);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < cells.length; at++) {
      const blend = cells[at] ?? 0;
      pixels[at] = this.pixelOf[blend] || this.mix(blend);
    }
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
    const { hexagons } = this;
    layers.forEach((layer, beneath) => {
      const paint = (context: CanvasRenderingContext2D, camera: Camera) =>
        this.drawLayer(context, camera, layer);
      this.empty(context, camera, beneath > 0 ? layer.cells : visible);
      if (hexagons) hexagons.drawAsHexagons(context, camera, layer.cells, paint);
      else paint(context, camera);
      if (glyphs && layer.level === 0) this.drawGlyphs(context, camera, layer, glyphs);
    });
    if (layers.length === 0) this.empty(context, camera, visible);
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

  private empty(context: CanvasRenderingContext2D, camera: Camera, cells: Rect): void {
    this.hexagons?.slant(context, camera, cells);
    const pixels = this.hexagons ? wholeOf(cells) : toScreen(camera, cells);
    if (this.isTransparent) context.clearRect(pixels.x, pixels.y, pixels.width, pixels.height);
    else this.fill(pixels, this.colors[0] ?? [0, 0, 0]);
    context.resetTransform();
  }

  private drawLayer(context: CanvasRenderingContext2D, camera: Camera, layer: Layer): void {
    const dot = 2 ** layer.level;
    context.imageSmoothingEnabled = camera.scale * dot < 1;
    for (const id of layer.chunks.keys()) {
      const picture = this.pictures.get(id);
      const area = chunkArea(id);
      const part = overlap(area, layer.cells);
      if (!picture || !part) continue;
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
    }
  }

  private drawGlyphs(
    context: CanvasRenderingContext2D,
    camera: Camera,
    layer: Layer,
    glyphs: HTMLCanvasElement,
  ): void {
    const [side, bits] = [glyphs.width / GLYPH_COLUMNS, bitsFor(this.colors.length)];
    for (const id of layer.chunks.keys()) {
      const [cells, part] = [this.cells.get(id), overlap(chunkArea(id), layer.cells)];
      if (!cells || !part) continue;
      for (let y = part.y; y < part.y + part.height; y++) {
        for (let x = part.x; x < part.x + part.width; x++) {
          const blend = cells[withinChunk(y) * CHUNK_SIDE + withinChunk(x)];
          if (!blend) continue;
          const species = Math.max(speciesOf(blend, bits), otherOf(blend, bits));
          const [left, top] = [species % GLYPH_COLUMNS, Math.floor(species / GLYPH_COLUMNS)];
          const box = glyphBox(camera, x, y);
          context.drawImage(
            glyphs,
            left * side,
            top * side,
            side,
            side,
            box.x,
            box.y,
            box.width,
            box.height,
          );
        }
      }
    }
  }

  /** The pixel of a blend, mixed as light, as the shader does. */
  private mix(blend: number): number {
    const { colors, pixelOf } = this;
    const bits = bitsFor(colors.length);
    const [one, other] = [colors[speciesOf(blend, bits)], colors[otherOf(blend, bits)]];
    const rgb = [0, 1, 2].map((at) => Math.hypot(one?.[at] ?? 0, other?.[at] ?? 0) / Math.SQRT2);
    // Empty space is drawn already, and hexagons are drawn one by one. Its pixel is clear, but not 0.
    const isClear = blend === 0 && (this.hexagons || this.isTransparent);
    const bytes = isClear ? [1, 1, 1, 0] : [...rgb, 255];
    const [pixel = 0] = new Uint32Array(Uint8ClampedArray.from(bytes).buffer);
    pixelOf[blend] = pixel;
    return pixel;
  }

  private allocate(id: ChunkId): HTMLCanvasElement {
    const picture = document.createElement("canvas");
    picture.width = CHUNK_SIDE;
    picture.height = CHUNK_SIDE;
    this.pictures.set(id, picture);
    return picture;
  }
}

/** An upright square in the middle of a cell. */
function glyphBox(camera: Camera, x: number, y: number): Rect {
  const [[across, down], { scale }] = [fromWorld(camera, middleOfCell([x, y])), camera];
  return toScreen({ x: across, y: down, scale }, { x: -0.5, y: -0.5, width: 1, height: 1 });
}
