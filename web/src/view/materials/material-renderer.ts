import { overlap } from "../../protocol/area";
import { type ChunkId, chunkArea } from "../../protocol/chunks";
import type { Area, Species } from "../../protocol/generated";
import { EMPTY } from "../../protocol/planes";
import type { Camera } from "../camera";
import type { Hexagons } from "../hexagons/load";
import type { Layer } from "../layers";
import type { UseProgram } from "../program";
import { GLYPH_UNIT } from "../shaders";
import type { WebGlRenderer } from "../webgl-renderer";
import { CELL_SHADER } from "./cell-shader";
import type { Tick } from "./material-clock";
import { uniformsOf } from "./materials";
import { PIXEL_SHADER } from "./pixel-shader";
import { RenderTarget } from "./render-target";
import { TRAIL_SHADER } from "./trail-shader";

/** Each pass reads the textures of the one before from this unit and the next. */
const INPUT_UNIT = GLYPH_UNIT + 1;
/** How many cells light reaches beyond the chunk that sheds it. */
const LIGHT_REACH = 2;
/** Grain and waves repeat after so many cells, as a shader rounds large coordinates. */
const GRAIN_PERIOD = 2 ** 16;

type Programs = Record<"trail" | "cell" | "pixel", UseProgram>;

export interface Style {
  isCalm: boolean;
  showsGlyphs: boolean;
}

/**
 * Draws a layer of the chunks that a `WebGlRenderer` holds. Most of the work is done once for each
 * cell, in two passes, and little is left for each pixel.
 */
export class MaterialRenderer {
  /** This frame's and the last one's take turns. */
  private trails: [RenderTarget, RenderTarget];
  private readonly faces: RenderTarget;
  private previous: Area = { x: 0, y: 0, width: 1, height: 1 };
  /** The chunks that have cells or may have trails, with the share of a fade that is left. */
  private lit = new Map<ChunkId, number>();

  /** Nothing if this GPU cannot build the shaders. */
  programs?: Programs;

  constructor(private readonly chunks: WebGlRenderer) {
    const { gl } = chunks;
    const trail = () => new RenderTarget(gl, ["exact", "smooth"]);
    this.trails = [trail(), trail()];
    this.faces = new RenderTarget(gl, ["whole", "smooth"]);
    this.trails[0].drawInto(this.previous);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /** After the reset of the chunks' renderer. Tells whether any of them is animated. */
  setSpecies(species: Species[], hexagons?: Hexagons): boolean {
    const { gl, programs } = this.chunks;
    const shaders = [TRAIL_SHADER, CELL_SHADER, hexagons?.PIXEL_SHADER ?? PIXEL_SHADER];
    const [trail, cell, pixel] = shaders.map((shader) => programs.get(shader));
    this.programs = trail && cell && pixel && { trail, cell, pixel };
    if (!trail || !cell || !pixel) return false;

    gl.uniform1i(trail()("previous"), INPUT_UNIT);
    gl.uniform1i(cell()("states"), INPUT_UNIT);
    gl.uniform1i(cell()("lights"), INPUT_UNIT + 1);
    gl.uniform1i(pixel()("faces"), INPUT_UNIT);
    gl.uniform1i(pixel()("backdrops"), INPUT_UNIT + 1);
    const { surfaces, auras, glows, isAnimated } = uniformsOf(species);
    programs.setTable(trail, "auras", auras);
    programs.setTable(trail, "glows", glows);
    programs.setTable(cell, "surfaces", surfaces);
    return isAnimated;
  }

  /** Over empty space, which is drawn already. The layer is of level 0. */
  draw(camera: Camera, { cells, chunks }: Layer, tick: Tick, style: Style): void {
    if (!this.programs) return;
    const { trail, cell, pixel } = this.programs;
    const left = (id: ChunkId) => (this.lit.get(id) ?? 0) - tick.fade;
    const lit = [...chunks].map(([id, planes]) => {
      // A little more than a whole fade, as the trails begin in the frame after the last cell.
      return [id, planes === EMPTY ? left(id) : 1.2] as const;
    });
    this.lit = new Map(lit.filter(([, left]) => left > 0));
    this.followTrails(trail, cells, tick, style);
    this.shadeCells(cell, cells, tick);
    this.drawPixels(pixel, camera, cells, style);
  }

  private followTrails(program: UseProgram, cells: Area, tick: Tick, { isCalm }: Style): void {
    const { gl } = this.chunks;
    const [last, next] = this.trails;
    const uniform = program();
    last.readFrom(INPUT_UNIT);
    next.drawInto(cells);
    gl.scissor(0, 0, cells.width, cells.height);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2i(uniform("toPrevious"), cells.x - this.previous.x, cells.y - this.previous.y);
    gl.uniform1i(uniform("continues"), Number(tick.continues && !isCalm));
    gl.uniform1i(uniform("advanced"), Number(tick.advanced));
    gl.uniform1i(uniform("isCalm"), Number(isCalm));
    gl.uniform1f(uniform("fade"), tick.fade);
    for (const [id, part] of this.litParts(cells, 0)) {
      const chunk = chunkArea(id);
      gl.uniform1i(uniform("planes"), this.chunks.bindChunk(id));
      gl.uniform2f(uniform("toChunk"), cells.x - chunk.x, cells.y - chunk.y);
      this.drawCells(part, cells);
    }
    this.trails = [next, last];
    this.previous = cells;
  }

  private shadeCells(program: UseProgram, cells: Area, { time }: Tick): void {
    const { gl } = this.chunks;
    const uniform = program();
    this.trails[0].readFrom(INPUT_UNIT);
    this.faces.drawInto(cells);
    gl.uniform2f(uniform("origin"), cells.x % GRAIN_PERIOD, cells.y % GRAIN_PERIOD);
    gl.uniform1f(uniform("time"), time);
    // A pixel's backdrop is blended from the cells around it.
    for (const [, part] of this.litParts(cells, LIGHT_REACH + 1)) this.drawCells(part, cells);
  }

  private drawPixels(
    program: UseProgram,
    camera: Camera,
    cells: Area,
    { showsGlyphs }: Style,
  ): void {
    const { gl, canvas } = this.chunks;
    const uniform = program();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, canvas.width, canvas.height);
    this.faces.readFrom(INPUT_UNIT);
    gl.uniform2f(uniform("origin"), cells.x % GRAIN_PERIOD, cells.y % GRAIN_PERIOD);
    gl.uniform2f(uniform("size"), cells.width, cells.height);
    gl.uniform1i(uniform("showsGlyphs"), Number(showsGlyphs));
    for (const [, part] of this.litParts(cells, LIGHT_REACH)) {
      this.chunks.drawCells(program, camera, part, cells);
    }
  }

  private drawCells(part: Area, cells: Area): void {
    const { gl } = this.chunks;
    gl.scissor(part.x - cells.x, part.y - cells.y, part.width, part.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** What each lit chunk has of `cells`, with a margin. */
  private litParts(cells: Area, margin: number): [ChunkId, Area][] {
    return [...this.lit.keys()].flatMap((id) => {
      const { x, y, width } = chunkArea(id);
      const side = width + 2 * margin;
      const part = overlap({ x: x - margin, y: y - margin, width: side, height: side }, cells);
      return part ? [[id, part]] : [];
    });
  }
}
