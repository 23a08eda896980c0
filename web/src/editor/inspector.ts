import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { poll } from "../browser/poll";
import { inspectCell } from "../net/rules";
import { INSPECT_EVERY_MS, type Inspection } from "../protocol/generated";
import { contains, type Point } from "../protocol/geometry";
import type { Session } from "../world/session";

/** Has the server explain the cell that the player points at. */
export class Inspector {
  readonly isOn = signal(false);
  /** The cell that was last pressed, since a finger does not hover. */
  readonly pressed = signal<Point>();
  readonly answer = signal<Inspection & { cell: Point }>();
  readonly failure = signal("");

  readonly cell = computed(() => {
    if (!this.isOn.value) return undefined;
    const size = this.session.scene.size.value;
    return [this.pointed.value, this.pressed.value].find((cell) => cell && contains(size, cell));
  });

  constructor(
    private readonly session: Session,
    private readonly pointed: ReadonlySignal<Point | undefined>,
  ) {}

  /** Asks whenever the cell or what is on show has changed. Returns a function that stops it. */
  start(): () => void {
    const { worldId, scene, rewind, world } = this.session;
    let answered = "";
    const stop = poll(INSPECT_EVERY_MS, async (signal) => {
      const cell = this.cell.value;
      const moment = rewind.moment.value;
      const rules = [world.value?.rules_revision, world.value?.edges, world.value?.shift];
      const shown = [moment, scene.revision.value, scene.generation.value];
      const question = JSON.stringify([cell, shown, rules]);
      if (!cell || question === answered) return;
      try {
        this.answer.value = { ...(await inspectCell(worldId, cell, moment, signal)), cell };
        this.failure.value = "";
        answered = question;
      } catch (error) {
        answered = "";
        if (!signal.aborted) this.failure.value = (error as Error).message;
        throw error;
      }
    });
    return () => {
      stop();
      this.pressed.value = undefined;
      this.answer.value = undefined;
      this.failure.value = "";
    };
  }
}
