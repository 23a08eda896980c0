import { effectUntil } from "../browser/until";
import { around, overlap, reachOf } from "../protocol/area";
import { shiftedArea } from "../protocol/origin";
import type { Session } from "../world/session";
import { visibleCells } from "./camera";
import type { Viewport } from "./viewport";

/** Keeps the cells on the screen subscribed to, in as much detail as it can show. */
export function subscribeView(session: Session, viewport: Viewport, stop: AbortSignal): void {
  effectUntil(stop, () => {
    const camera = viewport.camera.value;
    const world = session.scene.size.value;
    const visible = visibleCells(camera, world, viewport.screen.value);
    const next = shiftedArea(visible, viewport.tracked.value?.ahead ?? [0, 0]);
    const area = overlap(around(visible, next), reachOf(world));
    if (!area) return;
    // Cells at the edge count whole, or a scale of exactly 1 would get a coarser level.
    const inPixels = (cells: number) => Math.ceil(cells * camera.scale);
    const pixels = { width: inPixels(area.width), height: inPixels(area.height) };
    session.subscriptions.want("view", { area, pixels });
  });
}
