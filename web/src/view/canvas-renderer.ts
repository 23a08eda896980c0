import { CHUNK_SIDE, type ChunkId } from "../protocol/geometry";
import { type Camera, chunksIn, type Rect, toScreen } from "./camera";
import { type Renderer, type Rgb, visiblePart } from "./renderer";

/** For where WebGL is missing or was lost: a small canvas for each chunk. */
export class CanvasRenderer implements Renderer {
  readonly canvas = document.createElement("canvas");
  private readonly pictures = new Map<ChunkId, HTMLCanvasElement>();
  private readonly image = new ImageData(CHUNK_SIDE, CHUNK_SIDE);
  /** Each species as the four bytes of a pixel. */
  private pixelOf = new Uint32Array();
  private background = "black";

  reset(colors: Rgb[]): void {
    this.pictures.clear();
    this.pixelOf = new Uint32Array(new Uint8Array(colors.flatMap((rgb) => [...rgb, 255])).buffer);
    this.background = `rgb(${colors[0]})`;
  }

  store(id: ChunkId, cells: Uint8Array | undefined): void {
    if (!cells) {
      this.pictures.delete(id);
      return;
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < cells.length; at++) pixels[at] = this.pixelOf[cells[at] ?? 0] ?? 0;
    const picture = this.pictures.get(id) ?? this.allocate(id);
    picture.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  draw(camera: Camera, visible: Rect): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const world = toScreen(camera, visible);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.fillStyle = this.background;
    context.fillRect(world.x, world.y, world.width, world.height);
    context.imageSmoothingEnabled = camera.scale < 1;

    for (const id of chunksIn(visible)) {
      const picture = this.pictures.get(id);
      if (!picture) continue;
      const part = visiblePart(id, visible);
      const source = [part.x % CHUNK_SIDE, part.y % CHUNK_SIDE, part.width, part.height] as const;
      const { x, y, width, height } = toScreen(camera, part);
      context.drawImage(picture, ...source, x, y, width, height);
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
