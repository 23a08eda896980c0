import type { Size } from "../../protocol/generated";
import { bindNewTexture } from "../program";

/** Bytes that are read exactly, bytes that are blended between texels, or 16-bit whole numbers. */
type Kind = "exact" | "smooth" | "whole";

/** Textures with a texel for each cell in view, which one pass draws into together. */
export class RenderTarget {
  private readonly framebuffer: WebGLFramebuffer;
  private textures: WebGLTexture[] = [];
  private size?: Size;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly kinds: Kind[],
  ) {
    this.framebuffer = gl.createFramebuffer();
  }

  /** What it held is lost if the size is another. */
  drawInto(size: Size): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, size.width, size.height);
    if (size.width !== this.size?.width || size.height !== this.size.height) this.allocate(size);
  }

  /** Binds its textures to the units from `first` on. */
  readFrom(first: number): void {
    const { gl } = this;
    this.textures.forEach((texture, at) => {
      gl.activeTexture(gl.TEXTURE0 + first + at);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
    gl.activeTexture(gl.TEXTURE0);
  }

  private allocate(size: Size): void {
    const { gl, kinds } = this;
    for (const texture of this.textures) gl.deleteTexture(texture);
    this.size = size;
    this.textures = kinds.map((kind, at) => {
      const texture = bindNewTexture(gl, kind === "smooth" ? gl.LINEAR : gl.NEAREST);
      const format = kind === "whole" ? gl.RGBA16UI : gl.RGBA8;
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, size.width, size.height);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, texture, 0);
      return texture;
    });
    gl.drawBuffers(kinds.map((_, at) => gl.COLOR_ATTACHMENT0 + at));
  }
}
