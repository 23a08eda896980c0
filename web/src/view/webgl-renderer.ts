import { overlap } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea } from "../protocol/chunks";
import { PLANE_BYTES } from "../protocol/planes";
import { type Camera, fromWorld, type Rect, toScreen } from "./camera";
import type { Hexagons } from "./hexagons/load";
import type { Layer } from "./layers";
import { bindNewTexture, type UseProgram } from "./program";
import { bitsFor, type Picture, type Renderer, type Rgb } from "./renderer";
import { FLAT_SHADER, GLYPH_UNIT } from "./shaders";
import { SpeciesPrograms } from "./species-programs";

interface Stored {
  texture: WebGLTexture;
  /** How many bit planes it has, or 0 if it has blends. */
  planes: number;
  format: GLenum;
}

/** A small texture with the bytes of each chunk, so no world outgrows the GPU's limit. */
export class WebGlRenderer implements Renderer {
  private readonly textures = new Map<ChunkId, Stored>();
  /** An empty plane. */
  private readonly blank: WebGLTexture;
  private background: Rgb = [0, 0, 0];
  private uploadedGlyphs?: HTMLCanvasElement;

  /** Nothing where WebGL is missing. After `onLost` the renderer is of no more use. */
  static create(onLost: () => void, isTransparent = false): WebGlRenderer | undefined {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) return undefined;
    const programs = new SpeciesPrograms(gl, isTransparent);
    const program = programs.get(FLAT_SHADER);
    if (!program) return undefined;
    const renderer = new WebGlRenderer(canvas, gl, programs, program);
    canvas.addEventListener("webglcontextlost", () => canvas.isConnected && onLost());
    return renderer;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    readonly programs: SpeciesPrograms,
    private useProgram: UseProgram,
  ) {
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    bindNewTexture(gl);
    gl.activeTexture(gl.TEXTURE0);
    this.blank = bindNewTexture(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8UI, CHUNK_SIDE, PLANE_BYTES / CHUNK_SIDE);
  }

  reset(colors: Rgb[], hexagons?: Hexagons): void {
    for (const id of this.textures.keys()) this.forget(id);
    this.background = colors[0] ?? this.background;
    const { programs } = this;
    programs.isWide = bitsFor(colors.length) > 4;
    const program = programs.get(hexagons?.FLAT_SHADER ?? FLAT_SHADER);
    if (!program) {
      this.loseContext();
      return;
    }
    this.useProgram = program;
    const channels = colors.flatMap((color) => [...color, 255]).map((channel) => channel / 255);
    if (programs.isTransparent) channels.fill(0, 0, 4);
    programs.setTable(program, "colors", channels);
  }

  store(id: ChunkId, picture: Picture): void {
    const { gl } = this;
    const bytes = "planes" in picture ? picture.planes : picture.blends;
    const planes = "planes" in picture ? bytes.length / PLANE_BYTES : 0;
    const [width, height] = [CHUNK_SIDE, bytes.length / CHUNK_SIDE];
    const [format, type] =
      bytes instanceof Uint16Array ? [gl.R16UI, gl.UNSIGNED_SHORT] : [gl.R8UI, gl.UNSIGNED_BYTE];
    const stored = this.textures.get(id);
    if (stored?.planes === planes && stored.format === format) {
      gl.bindTexture(gl.TEXTURE_2D, stored.texture);
    } else {
      this.forget(id);
      this.textures.set(id, { texture: bindNewTexture(gl), planes, format });
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RED_INTEGER, type, bytes);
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
    this.empty(camera, visible);
    layers.forEach((layer, beneath) => {
      if (beneath > 0) this.empty(camera, layer.cells);
      gl.uniform1i(this.useProgram()("showsGlyphs"), glyphs && layer.level === 0 ? 1 : 0);
      this.drawLayer(camera, layer);
    });
  }

  fill(pixels: Rect, [red, green, blue]: Rgb, opacity = 1): void {
    this.scissor(pixels);
    this.gl.clearColor(red / 255, green / 255, blue / 255, opacity);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** Binds a chunk's texture for a shader with `BLEND_AT`, and returns that shader's `planes`. */
  bindChunk(id: ChunkId): number {
    const stored = this.textures.get(id);
    this.gl.bindTexture(this.gl.TEXTURE_2D, stored?.texture ?? this.blank);
    return stored?.planes ?? 1;
  }

  /** Runs a program over `cells`, which it counts in dots of `level` from the cell at `origin`. */
  drawCells(program: UseProgram, camera: Camera, cells: Rect, origin: Rect, level = 0): void {
    const { gl, canvas } = this;
    const uniform = program();
    const [left, top] = fromWorld(camera, [origin.x, origin.y]);
    const [x, y] = [cells.x - origin.x, cells.y - origin.y];
    const part = [x, y, x + cells.width, y + cells.height].map((side) => side / 2 ** level);
    gl.uniform4fv(uniform("part"), part);
    gl.uniform2f(uniform("corner"), left, canvas.height - top);
    gl.uniform1f(uniform("scale"), camera.scale * 2 ** level);
    this.scissor(toScreen(camera, cells));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** WebGL counts rows from the bottom. */
  private scissor({ x, y, width, height }: Rect): void {
    this.gl.scissor(x, this.canvas.height - y - height, width, height);
  }

  dispose(): void {
    this.canvas.remove();
    // Browsers allow few contexts, and are slow to collect them.
    this.loseContext();
  }

  private loseContext(): void {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private empty(camera: Camera, cells: Rect): void {
    if (camera.hexagonal) {
      this.gl.bindTexture(this.gl.TEXTURE_2D, this.blank);
      this.gl.uniform1i(this.useProgram()("planes"), -1);
      this.drawCells(this.useProgram, camera, cells, cells);
    } else if (this.programs.isTransparent) this.fill(toScreen(camera, cells), [0, 0, 0], 0);
    else this.fill(toScreen(camera, cells), this.background);
  }

  private uploadGlyphs(glyphs: HTMLCanvasElement): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, glyphs);
    gl.activeTexture(gl.TEXTURE0);
    this.uploadedGlyphs = glyphs;
  }

  private drawLayer(camera: Camera, { level, cells, chunks }: Layer): void {
    const uniform = this.useProgram();
    for (const id of chunks.keys()) {
      const area = chunkArea(id);
      const part = overlap(area, cells);
      if (!this.textures.has(id) || !part) continue;
      this.gl.uniform1i(uniform("planes"), this.bindChunk(id));
      this.drawCells(this.useProgram, camera, part, area, level);
    }
  }
}
