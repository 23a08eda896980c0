import { signal } from "@preact/signals";
import type { Species } from "../../protocol/generated";
import type { Session } from "../../world/session";
import { isMoving } from "../calm";
import type { Camera } from "../camera";
import type { Hexagons } from "../hexagons/load";
import type { Layer } from "../layers";
import type { WebGlRenderer } from "../webgl-renderer";
import { Jumps } from "./jumps";
import { MaterialClock } from "./material-clock";
import { MaterialRenderer, type Style } from "./material-renderer";
import { SMALLEST_SCALE } from "./materials";

/** Between the frames that are drawn only for ripples and fading. */
const IDLE_FRAME_MS = 40;

/** Draws a session's cells in their materials, and asks for frames while those change by themselves. */
export class MaterialLayer {
  /** Changes when another frame is wanted. */
  readonly redraws = signal(0);
  private readonly clock = new MaterialClock();
  private readonly jumps = new Jumps();
  private readonly renderer: MaterialRenderer;
  private isAnimated = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    chunks: WebGlRenderer,
  ) {
    this.renderer = new MaterialRenderer(chunks);
    const world = session.world.peek();
    if (world) this.jumps.receive({ type: "world", ...world });
    session.listen((event) => {
      const { count } = this.jumps;
      this.jumps.receive(event);
      // A world may be set running, or jump, with no change to its cells.
      if (this.jumps.count !== count || event.type === "world") this.redraws.value++;
    });
  }

  /** Forgets all trails. */
  reset(species: Species[], hexagons?: Hexagons): void {
    this.isAnimated = this.renderer.setSpecies(species, hexagons);
    this.clock.interrupt();
  }

  /** Asked in every frame. A layer that it does not take is drawn flat. */
  takes(layer: Layer | undefined, { scale }: Camera): boolean {
    const takes =
      this.renderer.programs !== undefined && layer?.level === 0 && scale >= SMALLEST_SCALE;
    if (!takes) this.clock.interrupt();
    return takes;
  }

  draw(camera: Camera, layer: Layer, style: Style): void {
    const { revision, generation } = this.session.scene;
    const shown = {
      revision: revision.value,
      generation: generation.value,
      jumps: this.jumps.count,
      isMoving: !style.isCalm && isMoving(this.session),
    };
    this.renderer.draw(camera, layer, this.clock.tick(shown, performance.now()), style);

    // A hidden tab gets no animation frame, and so this ends there.
    clearTimeout(this.timer);
    if ((this.clock.isFading && !style.isCalm) || (this.isAnimated && shown.isMoving)) {
      this.timer = setTimeout(() => this.redraws.value++, IDLE_FRAME_MS);
    }
  }
}
