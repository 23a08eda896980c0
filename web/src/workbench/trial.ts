import { batch, computed, signal } from "@preact/signals";
import { areaBetween } from "../protocol/area";
import {
  type Area,
  type ExperimentFrame,
  type Figure,
  MAX_EXPERIMENT_FRAMES,
} from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { EMPTY_SPACE } from "../protocol/planes";
import type { Patch } from "../protocol/rle";
import type { EditableTrial } from "../world/editable-trial";
import { layGhostOver } from "../world/patch";
import { startPlayback } from "../world/playback-clock";
import type { Step } from "../world/step";
import { type Edit, editInEffect, type TrialRunner } from "./trial-runner";

const MOST_FRAMES = 4 * MAX_EXPERIMENT_FRAMES;
const MOST_UNDOS = 256;
const TOO_LARGE = "This trial has grown too large to select from. Land it first.";
const LATER_EDITS_DROPPED = "Your edits in later generations are gone. Undo brings them back.";

/** Cells that run and are edited for this player alone. Its generations count from its start. */
export class Trial implements EditableTrial {
  /** Where the player wants to be. */
  readonly generation = signal(0);
  readonly playing = signal(false);
  /** In generations a second. */
  readonly speed = signal(15);
  readonly lastEdit;
  readonly shown = signal<ExperimentFrame & { generation: number; lastEdit: Edit }>();

  /** The earlier and the undone values of `lastEdit`, the nearest last. */
  private readonly done = signal<Edit[]>([]);
  private readonly undone = signal<Edit[]>([]);
  readonly canUndo = computed(() => this.done.value.length > 0);
  readonly canRedo = computed(() => this.undone.value.length > 0);
  readonly isEdited = computed(() => this.lastEdit.value.previous !== undefined);

  /** What the player asked for is on show. */
  readonly isSettled = computed(() => {
    const shown = this.shown.value;
    return shown?.generation === this.generation.value && shown.lastEdit === this.lastEdit.value;
  });

  /** The generation of the nearest edit before this one, or else the start. */
  readonly resetGeneration = computed(
    (): number => editInEffect(this.lastEdit.value, this.generation.value - 1).generation,
  );

  /** By generation. It is replaced when they no longer hold, so that a late answer goes nowhere. */
  private frames = new Map<number, ExperimentFrame>();
  private isAsking = false;
  private stopPlayback?: () => void;

  constructor(
    readonly start: Step,
    private runner: TrialRunner,
    private readonly warn: (text: string) => void,
  ) {
    this.lastEdit = signal<Edit>({ generation: 0, step: start });
  }

  /** Rejects if the server will not run these cells. */
  async load(): Promise<void> {
    await this.fetch(0, 1);
    this.refresh();
  }

  goTo(generation: number): void {
    this.play(false);
    this.generation.value = Math.max(generation, 0);
    this.refresh();
  }

  play(playing: boolean): void {
    this.stopPlayback?.();
    this.playing.value = playing;
    if (!playing) return;
    this.stopPlayback = startPlayback(
      () => this.speed.value,
      (due) => {
        // It waits for a slow server, and does not skip ahead afterwards.
        let next = this.generation.value;
        while (next - this.generation.value < due && this.frames.has(next + 1)) next++;
        this.generation.value = next;
        this.refresh();
      },
    );
  }

  /** Draws into the generation on show. */
  edit(step: Step): void {
    const [last, generation] = [this.lastEdit.value, this.generation.value];
    const previous = editInEffect(last, generation);
    if (previous !== last) this.warn(LATER_EDITS_DROPPED);
    this.done.value = [...this.done.value, last].slice(-MOST_UNDOS);
    this.undone.value = [];
    this.switchTo({ generation, step, previous }, generation);
  }

  /** Goes to the generation of the edit, so that the player sees it go. Returns its step. */
  undo(): Step | undefined {
    const [last, earlier] = [this.lastEdit.value, this.done.value.at(-1)];
    if (!earlier) return undefined;
    this.done.value = this.done.value.slice(0, -1);
    this.undone.value = [...this.undone.value, last];
    this.switchTo(earlier, last.generation);
    return last.step;
  }

  redo(): Step | undefined {
    const edit = this.undone.value.at(-1);
    if (!edit) return undefined;
    this.undone.value = this.undone.value.slice(0, -1);
    this.done.value = [...this.done.value, this.lastEdit.value];
    this.switchTo(edit, edit.generation);
    return edit.step;
  }

  /** Works everything out afresh, as the world's rules, edges or size have changed. */
  rerun(runner: TrialRunner): void {
    this.runner = runner;
    this.switchTo(this.lastEdit.value, this.generation.value);
  }

  /** What draws the generation on show into empty space. */
  cells(): Promise<Figure[]> {
    const generation = this.generation.value;
    return this.runner.cells(editInEffect(this.lastEdit.value, generation), generation);
  }

  /** Nothing while the cells are on their way. It throws a sentence to show. */
  read(area: Area): Patch | undefined {
    if (!this.isSettled.value) return undefined;
    const { width, height } = area;
    const generation = this.runner.from + this.generation.value;
    const patch = { width, height, generation, cells: new Uint8Array(width * height) };
    const ghost = this.shown.value?.ghost;
    if (ghost && ghost.scale !== 1) throw new Error(TOO_LARGE);
    if (ghost) layGhostOver(patch, area, ghost);
    return patch;
  }

  shownAt(cell: Point): number {
    const isExact = this.shown.value?.ghost?.scale === 1;
    return (isExact ? this.read(areaBetween(cell, cell))?.cells[0] : undefined) ?? EMPTY_SPACE;
  }

  private switchTo(edit: Edit, generation: number): void {
    this.frames = new Map();
    batch(() => {
      this.lastEdit.value = edit;
      this.goTo(generation);
    });
  }

  /** Shows the wanted generation if it is at hand, and asks for what is missing or comes next. */
  private refresh(): void {
    const [generation, lastEdit] = [this.generation.value, this.lastEdit.value];
    const frame = this.frames.get(generation);
    const before = this.shown.value?.generation ?? 0;
    if (frame && (!this.isSettled.value || this.shown.value?.ghost !== frame.ghost))
      this.shown.value = { ...frame, generation, lastEdit };
    if (this.isAsking) return;

    if (frame) {
      let next = generation;
      while (this.frames.has(next)) next++;
      if (this.playing.value && next - generation < MAX_EXPERIMENT_FRAMES / 2) this.ask(next);
    } else if (this.shown.value?.lastEdit !== lastEdit) {
      this.ask(generation, 1);
    } else if (generation === before - 1 && this.frames.size > 1) {
      // More steps back are likely. A large pattern gets fewer frames, and so a second request.
      const earliest = editInEffect(lastEdit, generation).generation;
      const first = Math.max(generation - MAX_EXPERIMENT_FRAMES + 1, earliest);
      this.ask(this.frames.has(first) ? generation : first);
    } else {
      this.ask(generation);
    }
  }

  private ask(first: number, count = MAX_EXPERIMENT_FRAMES): void {
    const { frames } = this;
    this.isAsking = true;
    this.fetch(first, count).then(
      () => {
        this.isAsking = false;
        this.refresh();
      },
      (error: Error) => {
        this.isAsking = false;
        if (frames === this.frames) this.fail(error);
        else this.refresh();
      },
    );
  }

  private async fetch(first: number, count: number): Promise<void> {
    const { frames } = this;
    const last = this.lastEdit.value;
    const edit = editInEffect(last, first);
    for (const [index, frame] of (await this.runner.frames(edit, first, count)).entries()) {
      if (editInEffect(last, first + index) !== edit) break;
      frames.delete(first + index);
      frames.set(first + index, frame);
    }
    for (const oldest of frames.keys()) if (frames.size > MOST_FRAMES) frames.delete(oldest);
  }

  /** Returns to what is on show. An edit that could not be worked out waits for a redo. */
  private fail({ message }: Error): void {
    const shown = this.shown.value;
    this.play(false);
    this.warn(message);
    if (!shown) return;
    const index = this.done.value.lastIndexOf(shown.lastEdit);
    batch(() => {
      if (index >= 0) {
        const failed = [...this.done.value.slice(index + 1), this.lastEdit.value];
        this.undone.value = [...this.undone.value, ...failed.reverse()];
        this.done.value = this.done.value.slice(0, index);
        this.lastEdit.value = shown.lastEdit;
      }
      this.generation.value = shown.generation;
    });
  }
}
