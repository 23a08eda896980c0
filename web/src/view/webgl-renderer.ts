import { overlap } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea } from "../protocol/chunks";
import { PLANE_BYTES } from "../protocol/planes";
import { type Camera, type Rect, toScreen } from "./camera";
import type { Layer } from "./layers";
import { bindNewTexture, linkProgram, type UseProgram } from "./program";
import type { Picture, Renderer, Rgb } from "./renderer";
import { FLAT_SHADER, GLYPH_UNIT } from "./shaders";

interface Stored {
  texture: WebGLTexture;
  /** How many bit planes it has, or 0 if it has blends. */
  planes: number;
}

/** A small texture with the bytes of each chunk, so no world outgrows the GPU's limit. */
export class WebGlRenderer implements Renderer {
  private readonly textures = new Map<ChunkId, Stored>();
  /** An empty plane. */
  private readonly blank: WebGLTexture;
  private background: Rgb = [0, 0, 0];
  private uploadedGlyphs?: HTMLCanvasElement;

  /** Nothing where WebGL is missing. After `onLost` the renderer is of no more use. */
  static create(onLost: () => void): WebGlRenderer | undefined {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    const program = gl && linkProgram(gl, FLAT_SHADER);
    if (!program) return undefined;
    const renderer = new WebGlRenderer(canvas, gl, program);
    canvas.addEventListener("webglcontextlost", () => canvas.isConnected && onLost());
    return renderer;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    private readonly useProgram: UseProgram,
  ) {
    gl.uniform1i(useProgram()("glyphs"), GLYPH_UNIT);
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    bindNewTexture(gl);
    gl.activeTexture(gl.TEXTURE0);
    this.blank = bindNewTexture(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8UI, CHUNK_SIDE, PLANE_BYTES / CHUNK_SIDE);
  }

  reset(colors: Rgb[]): void {
    for (const id of this.textures.keys()) this.forget(id);
    this.background = colors[0] ?? this.background;
    const channels = colors.flat().map((channel) => channel / 255);
    this.gl.uniform3fv(this.useProgram()("colors"), channels);
  }

  store(id: ChunkId, picture: Picture): void {
    const { gl } = this;
    const bytes = "planes" in picture ? picture.planes : picture.blends;
    const planes = "planes" in picture ? bytes.length / PLANE_BYTES : 0;
    const [width, height] = [CHUNK_SIDE, bytes.length / CHUNK_SIDE];
    const stored = this.textures.get(id);
    if (stored?.planes === planes) {
      gl.bindTexture(gl.TEXTURE_2D, stored.texture);
    } else {
      this.forget(id);
      this.textures.set(id, { texture: bindNewTexture(gl), planes });
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8UI, width, height);
    }
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      width,
      height,
      gl.RED_INTEGER,
      gl.UNSIGNED_BYTE,
      bytes,
    );
  }

  forget(id: ChunkId): void {
    this.gl.deleteTexture(this.textures.get(id)?.texture ?? null);
    this.textures.delete(id);
  }

  draw(camera: Camera, visible: Rect, layers: Layer[], glyphs?: HTMLCanvasElement): void {
    const { gl, canvas } = this;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);

    gl.enable(gl.SCISSOR_TEST);
    if (glyphs && glyphs !== this.uploadedGlyphs) this.uploadGlyphs(glyphs);
    this.fill(toScreen(camera, visible), this.background);
    layers.forEach((layer, beneath) => {
      if (beneath > 0) this.fill(toScreen(camera, layer.cells), this.background);
      gl.uniform1i(this.useProgram()("showsGlyphs"), glyphs && layer.level === 0 ? 1 : 0);
      this.drawLayer(camera, layer);
    });
  }

  fill(pixels: Rect, [red, green, blue]: Rgb): void {
    this.scissor(pixels);
    this.gl.clearColor(red / 255, green / 255, blue / 255, 1);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** Binds a chunk's texture for a shader with `BLEND_AT`, and returns that shader's `planes`. */
  bindChunk(id: ChunkId): number {
    const stored = this.textures.get(id);
    this.gl.bindTexture(this.gl.TEXTURE_2D, stored?.texture ?? this.blank);
    return stored?.planes ?? 1;
  }

  /** WebGL counts rows from the bottom. */
  scissor({ x, y, width, height }: Rect): void {
    this.gl.scissor(x, this.canvas.height - y - height, width, height);
  }

  dispose(): void {
    this.canvas.remove();
    // Browsers allow few contexts, and are slow to collect them.
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private uploadGlyphs(glyphs: HTMLCanvasElement): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, glyphs);
    gl.activeTexture(gl.TEXTURE0);
    this.uploadedGlyphs = glyphs;
  }

  private drawLayer(camera: Camera, { level, cells, chunks }: Layer): void {
    const { gl, canvas } = this;
    const uniform = this.useProgram();
    gl.uniform1f(uniform("scale"), camera.scale * 2 ** level);
    for (const id of chunks.keys()) {
      const area = chunkArea(id);
      const part = overlap(area, cells);
      if (!this.textures.has(id) || !part) continue;
      const top = camera.y + area.y * camera.scale;
      gl.uniform2f(uniform("corner"), camera.x + area.x * camera.scale, canvas.height - top);
      gl.uniform1i(uniform("planes"), this.bindChunk(id));
      this.scissor(toScreen(camera, part));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  }
}
