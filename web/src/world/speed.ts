import { FASTEST_REPLAY, type WorldInfo } from "../protocol/generated";

/** The generations a second by which the timeline measures and plays a world's past. */
export function replaySpeed(world: WorldInfo | undefined): number {
  return Math.min(world?.speed ?? 1, FASTEST_REPLAY);
}
