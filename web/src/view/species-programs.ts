import { MAX_STATES } from "../protocol/generated";
import { bindNewTexture, linkProgram, type UseProgram } from "./program";
import { GLYPH_UNIT, spacePrelude, TABLES, TABLES_UNIT, type Table, WIDE_PRELUDE } from "./shaders";

/** Builds shaders for few species or for many, and fills their tables. */
export class SpeciesPrograms {
  /** There are more than 16 species. */
  isWide = false;
  private readonly linked = new Map<string, UseProgram | undefined>();
  private tables?: WebGLTexture;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly isTransparent: boolean,
  ) {}

  /** Nothing if this GPU cannot build it. */
  get(shader: string): UseProgram | undefined {
    const { gl, linked } = this;
    const source = spacePrelude(this.isTransparent) + (this.isWide ? WIDE_PRELUDE : "") + shader;
    if (!linked.has(source)) linked.set(source, linkProgram(gl, source));
    const program = linked.get(source);
    if (!program) return undefined;
    gl.uniform1i(program()("glyphs"), GLYPH_UNIT);
    gl.uniform1i(program()("tables"), TABLES_UNIT);
    return program;
  }

  /** Takes four numbers for each species. */
  setTable(program: UseProgram, table: Table, values: number[]): void {
    const { gl } = this;
    if (!this.isWide) {
      gl.uniform4fv(program()(table), values);
      return;
    }
    gl.activeTexture(gl.TEXTURE0 + TABLES_UNIT);
    if (!this.tables) {
      this.tables = bindNewTexture(gl);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, MAX_STATES, TABLES.length);
    }
    const [row, texels] = [TABLES.indexOf(table), new Float32Array(values)];
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, values.length / 4, 1, gl.RGBA, gl.FLOAT, texels);
    gl.activeTexture(gl.TEXTURE0);
  }
}
