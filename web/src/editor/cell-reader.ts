import { effect } from "@preact/signals";
import { type Area, type Intent, MAX_SIDE, MOST_CELLS_TO_COPY } from "../protocol/generated";
import { EMPTY_SPACE } from "../protocol/planes";
import type { Patch } from "../protocol/rle";
import { layGhostOver, patchOf } from "../world/patch";
import type { Session } from "../world/session";
import type { Draft } from "./draft";
import type { Previewer } from "./previewer";

const LONGEST_WAIT_MS = 10_000;
const LONGEST_SQUARE = Math.sqrt(MOST_CELLS_TO_COPY);
const TOO_LARGE = `That is too much to copy or move. Select at most ${LONGEST_SQUARE} × ${LONGEST_SQUARE} cells, or export it as a file.`;
const TOO_LARGE_BUT_FOR_COPIES = `That works on at most ${LONGEST_SQUARE} × ${LONGEST_SQUARE} cells. A larger selection can be cut, copied, cleared or exported.`;
const NOT_ARRIVED = "The selected cells have not arrived from the server. Try again in a moment.";
const DRAFT_UNREADABLE = "The cells of this draft cannot be selected. Land it first.";

/** While only these are unanswered, the cells on show are right. Paint is predicted. */
const HARMLESS: Intent["type"][] = ["paint", "say", "speed"];

export function isSmallEnough({ width, height }: Area): boolean {
  return width * height <= MOST_CELLS_TO_COPY && Math.max(width, height) <= MAX_SIDE;
}

/** Reads cells as the player's own edits and draft have left them. It throws sentences to show. */
export class CellReader {
  constructor(
    private readonly session: Session,
    private readonly draft: Draft,
    private readonly previewer: Previewer,
  ) {}

  /** Nothing while they are on their way. Read in a computation, it follows their arrival. */
  read(area: Area): Patch | undefined {
    const { scene, outbox, rewind, isLive, game, trial } = this.session;
    if (!isSmallEnough(area) && !scene.knows(area)) {
      const canCopy = scene.size.value.endless && !trial.value && !this.draft.isOn.value;
      throw new Error(canCopy ? TOO_LARGE_BUT_FOR_COPIES : TOO_LARGE);
    }
    if (trial.value) return trial.value.read(area);
    const isPresent = !rewind.inPast.value;
    const drafted = isPresent ? this.draft.figures.value : [];
    // In a match the tools work on the plan, where paint is not predicted.
    const plan = isPresent && game.takesCells.value ? game.plan.value : undefined;
    const isOnItsWay =
      scene.revision.value === 0 ||
      !scene.knows(area) ||
      (isPresent &&
        outbox.unanswered.value.some(({ intent }) => plan || !HARMLESS.includes(intent.type))) ||
      (drafted.length > 0 && !this.previewer.hasAnswered(drafted));
    if (isOnItsWay) {
      if (!isLive.value) throw new Error(NOT_ARRIVED);
      return undefined;
    }
    const patch = patchOf(scene, area);
    if (plan) patch.cells.fill(EMPTY_SPACE);
    if (plan?.cells) layGhostOver(patch, area, plan.cells);
    if (drafted.length === 0) return patch;
    const ghost = this.previewer.ghost.value;
    if (ghost?.scale !== 1) throw new Error(DRAFT_UNREADABLE);
    layGhostOver(patch, area, ghost);
    return patch;
  }

  /** The area is asked for afresh, as a resize may move it meanwhile. */
  async readWhenArrived(area: () => Area): Promise<Patch> {
    let stop = () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      return await new Promise<Patch>((resolve, reject) => {
        timer = setTimeout(() => reject(new Error(NOT_ARRIVED)), LONGEST_WAIT_MS);
        stop = effect(() => {
          try {
            const patch = this.read(area());
            if (patch) resolve(patch);
          } catch (error) {
            reject(error);
          }
        });
      });
    } finally {
      stop();
      clearTimeout(timer);
    }
  }
}
