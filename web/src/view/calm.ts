import { isOn } from "../browser/view-settings";
import { CHUNK_CELLS, type ChunkId } from "../protocol/chunks";
import { CALM_HOLD_MS } from "../protocol/generated";
import type { Session } from "../world/session";
import { type Blends, blendOf, speciesOf } from "./renderer";

const MOST_FRAMES_A_SECOND = 30;

/** The hold, in frames. Counting those rather than time keeps a stall from ending in a flash. */
export function holdAt(speed: number): number {
  return Math.ceil((Math.min(speed, MOST_FRAMES_A_SECOND) * CALM_HOLD_MS) / 1000);
}

interface Memory {
  shown: Blends;
  /** For each cell, the frames that are left of the hold since it last changed. */
  holds: Uint8Array;
  /** The same for the chunk as a whole. */
  hold: number;
}

/**
 * Shows a flickering cell as a steady blend of its last two species. Blending the last two frames
 * would not do: a fast world's frames are now an odd and now an even number of generations apart.
 */
export class CalmFilter {
  private readonly chunks = new Map<ChunkId, Memory>();

  /** `bits` are those of a species in a blend. */
  constructor(
    private readonly hold: number,
    private readonly bits: number,
  ) {}

  /** Such a chunk must be filtered in every new generation, changed or not, for its blends to end. */
  isHolding(id: ChunkId): boolean {
    return this.chunks.has(id);
  }

  forget(id: ChunkId): void {
    this.chunks.delete(id);
  }

  /** What to show for a chunk's cells. Holds run out only as the world has `advanced`. */
  filter(id: ChunkId, cells: Uint8Array, advanced: boolean): Blends {
    const memory = this.chunks.get(id);
    if (!memory) {
      const shown = this.bits > 4 ? new Uint16Array(cells) : cells.slice();
      this.chunks.set(id, { shown, holds: new Uint8Array(CHUNK_CELLS), hold: this.hold });
      return cells;
    }
    if (this.update(memory, cells, advanced)) memory.hold = this.hold;
    else if (advanced) memory.hold--;
    if (memory.hold > 0) return memory.shown;
    this.chunks.delete(id);
    return cells;
  }

  /** Tells whether any cell changed. */
  private update({ shown, holds }: Memory, cells: Uint8Array, advanced: boolean): boolean {
    const { bits } = this;
    let changed = false;
    for (let at = 0; at < CHUNK_CELLS; at++) {
      const species = cells[at] ?? 0;
      const before = speciesOf(shown[at] ?? 0, bits);
      const hold = holds[at] ?? 0;
      if (species !== before) {
        // Within one generation, a change is somebody's edit.
        shown[at] = advanced && hold > 0 ? blendOf(species, before, bits) : species;
        holds[at] = this.hold;
        changed = true;
      } else if (advanced && hold > 0) {
        holds[at] = hold - 1;
        if (hold === 1) shown[at] = species;
      }
    }
    return changed;
  }
}

/** Whether the generations on show go by. */
export function isMoving({ world, rewind }: Session): boolean {
  return rewind.inPast.value ? rewind.playing.value : world.value?.paused === false;
}

/** Calm mode leaves a world alone while it stands still, so that it shows its true cells. */
export function needsCalming(session: Session): boolean {
  return isOn("calm") && isMoving(session);
}
