import { overlap } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea } from "../protocol/chunks";
import { PLANE_BYTES } from "../protocol/planes";
import { type Camera, type Rect, toScreen } from "./camera";
import type { Layer } from "./layers";
import type { Picture, Renderer, Rgb } from "./renderer";
import { linkChunkProgram } from "./shaders";

type Uniform = "colors" | "corner" | "planes" | "scale" | "showsGlyphs";

interface Stored {
  texture: WebGLTexture;
  /** How many bit planes it has, or 0 if it has blends. */
  planes: number;
}

/** Chunks take turns in texture unit 0. */
const GLYPH_UNIT = 1;

/** A small texture with the bytes of each chunk, so no world outgrows the GPU's limit. */
export class WebGlRenderer implements Renderer {
  private readonly textures = new Map<ChunkId, Stored>();
  private readonly uniforms: Record<Uniform, WebGLUniformLocation | null>;
  private background: Rgb = [0, 0, 0];
  private uploadedGlyphs?: HTMLCanvasElement;

  /** Nothing where WebGL is missing. After `onLost` the renderer is of no more use. */
  static create(onLost: () => void): WebGlRenderer | undefined {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    const program = gl && linkChunkProgram(gl);
    if (!program) return undefined;
    const renderer = new WebGlRenderer(canvas, gl, program);
    canvas.addEventListener("webglcontextlost", () => canvas.isConnected && onLost());
    return renderer;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext,
    program: WebGLProgram,
  ) {
    gl.useProgram(program);
    const locate = (name: string) => gl.getUniformLocation(program, name);
    this.uniforms = {
      colors: locate("colors"),
      corner: locate("corner"),
      planes: locate("planes"),
      scale: locate("scale"),
      showsGlyphs: locate("showsGlyphs"),
    };
    gl.uniform1i(locate("glyphs"), GLYPH_UNIT);
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    this.bindNewTexture();
    gl.activeTexture(gl.TEXTURE0);
  }

  reset(colors: Rgb[]): void {
    for (const id of this.textures.keys()) this.forget(id);
    this.background = colors[0] ?? this.background;
    const channels = colors.flat().map((channel) => channel / 255);
    this.gl.uniform3fv(this.uniforms.colors, channels);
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
      this.textures.set(id, { texture: this.bindNewTexture(), planes });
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
      gl.uniform1i(this.uniforms.showsGlyphs, glyphs && layer.level === 0 ? 1 : 0);
      this.drawLayer(camera, layer);
    });
  }

  fill(pixels: Rect, [red, green, blue]: Rgb): void {
    this.scissor(pixels);
    this.gl.clearColor(red / 255, green / 255, blue / 255, 1);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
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
    const { gl, canvas, uniforms } = this;
    gl.uniform1f(uniforms.scale, camera.scale * 2 ** level);
    for (const id of chunks.keys()) {
      const stored = this.textures.get(id);
      const area = chunkArea(id);
      const part = overlap(area, cells);
      if (!stored || !part) continue;
      const top = camera.y + area.y * camera.scale;
      gl.uniform2f(uniforms.corner, camera.x + area.x * camera.scale, canvas.height - top);
      gl.uniform1i(uniforms.planes, stored.planes);
      gl.bindTexture(gl.TEXTURE_2D, stored.texture);
      this.scissor(toScreen(camera, part));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  }

  private bindNewTexture(): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  /** WebGL counts rows from the bottom. */
  private scissor({ x, y, width, height }: Rect): void {
    this.gl.scissor(x, this.canvas.height - y - height, width, height);
  }
}
