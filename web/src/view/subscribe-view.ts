import { effectUntil } from "../browser/until";
import type { Session } from "../world/session";
import { visibleCells } from "./camera";
import type { Viewport } from "./viewport";

/** Keeps the cells on the screen subscribed to, in as much detail as it can show. */
export function subscribeView(session: Session, viewport: Viewport, stop: AbortSignal): void {
  effectUntil(stop, () => {
    const camera = viewport.camera.value;
    const area = visibleCells(camera, session.scene.size.value, viewport.screen.value);
    if (area.width === 0 || area.height === 0) return;
    // Cells at the edge count whole, or a scale of exactly 1 would get a coarser level.
    const inPixels = (cells: number) => Math.ceil(cells * camera.scale);
    const pixels = { width: inPixels(area.width), height: inPixels(area.height) };
    session.subscriptions.want("view", { area, pixels });
  });
}
