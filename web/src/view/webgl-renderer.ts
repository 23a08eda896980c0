import { CHUNK_SIDE, type ChunkId, chunkCorner } from "../protocol/geometry";
import { type Camera, chunksIn, type Rect, toScreen } from "./camera";
import { type Renderer, type Rgb, visiblePart } from "./renderer";
import { linkChunkProgram } from "./shaders";

type Uniform = "colors" | "corner" | "scale" | "showsGlyphs";

/** Chunks take turns in texture unit 0. */
const GLYPH_UNIT = 1;

/** A small texture of species numbers for each chunk, so no world outgrows the GPU's limit. */
export class WebGlRenderer implements Renderer {
  private readonly textures = new Map<ChunkId, WebGLTexture>();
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
      scale: locate("scale"),
      showsGlyphs: locate("showsGlyphs"),
    };
    gl.uniform1i(locate("glyphs"), GLYPH_UNIT);
    gl.activeTexture(gl.TEXTURE0 + GLYPH_UNIT);
    this.bindNewTexture();
    gl.activeTexture(gl.TEXTURE0);
  }

  reset(colors: Rgb[]): void {
    for (const id of this.textures.keys()) this.store(id, undefined);
    this.background = colors[0] ?? this.background;
    const channels = colors.flat().map((channel) => channel / 255);
    this.gl.uniform3fv(this.uniforms.colors, channels);
  }

  store(id: ChunkId, cells: Uint8Array | undefined): void {
    const { gl } = this;
    if (!cells) {
      gl.deleteTexture(this.textures.get(id) ?? null);
      this.textures.delete(id);
      return;
    }
    gl.bindTexture(gl.TEXTURE_2D, this.textures.get(id) ?? this.allocate(id));
    const side = CHUNK_SIDE;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RED_INTEGER, gl.UNSIGNED_BYTE, cells);
  }

  draw(camera: Camera, visible: Rect, glyphs?: HTMLCanvasElement): void {
    const { gl, canvas } = this;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);

    const [red, green, blue] = this.background;
    gl.enable(gl.SCISSOR_TEST);
    this.scissor(toScreen(camera, visible));
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);

    gl.uniform1f(this.uniforms.scale, camera.scale);
    gl.uniform1i(this.uniforms.showsGlyphs, glyphs ? 1 : 0);
    if (glyphs && glyphs !== this.uploadedGlyphs) this.uploadGlyphs(glyphs);
    for (const id of chunksIn(visible)) {
      const texture = this.textures.get(id);
      if (!texture) continue;
      const [x, y] = chunkCorner(id);
      const top = camera.y + y * camera.scale;
      gl.uniform2f(this.uniforms.corner, camera.x + x * camera.scale, canvas.height - top);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      this.scissor(toScreen(camera, visiblePart(id, visible)));
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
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

  private allocate(id: ChunkId): WebGLTexture {
    const { gl } = this;
    const texture = this.bindNewTexture();
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8UI, CHUNK_SIDE, CHUNK_SIDE);
    this.textures.set(id, texture);
    return texture;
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
