import type { Signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { Point } from "../protocol/geometry";
import type { Session } from "../world/session";
import { fetchPlaced } from "./api";

/** A stroke is asked about once, when it rests. */
const REST_MS = 100;

/** Follows which cells the players have placed. Only the server knows the start under them. */
export function followPlaced(session: Session, placed: Signal<Point[]>, stop: AbortSignal): void {
  effectUntil(stop, () => {
    const attempt = session.game.attempt.value;
    if (attempt?.phase !== "placing" || !session.isLive.value) return;
    if (attempt.cells === 0) {
      placed.value = [];
      return;
    }
    session.scene.revision.value;
    let isStale = false;
    const ask = async () => {
      // The next change is the retry.
      const rle = await fetchPlaced(session.worldId).catch(() => "");
      if (!isStale) placed.value = cellsInRle(rle);
    };
    const timer = setTimeout(ask, REST_MS);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  });
}

/** The cells that are not empty, in RLE as the server writes it. */
export function cellsInRle(rle: string): Point[] {
  const body = rle.replace(/^(#|x ?=).*$/gm, "").replace(/\s|!.*/gs, "");
  const cells: Point[] = [];
  let [x, y] = [0, 0];
  for (const [, digits, tag] of body.matchAll(/(\d*)(\D)/g)) {
    const length = Number(digits || 1);
    if (tag === "$") [x, y] = [0, y + length];
    else if (tag === "." || tag === "b") x += length;
    else for (const end = x + length; x < end; x++) cells.push([x, y]);
  }
  return cells;
}
