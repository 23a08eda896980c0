import type { Point } from "../protocol/geometry";
import type { Rect } from "../view/camera";

interface PingPosition {
  at: Point;
  /** If the target is out of sight, the direction to it: in radians, clockwise from the right. */
  bearing?: number;
}

/** On `target` if that is in `area`, or else `margin` within the edge, on the way to it. */
export function positionPing(target: Point, area: Rect, margin: number): PingPosition {
  const [halfWidth, halfHeight] = [area.width / 2, area.height / 2];
  const [x, y] = [area.x + halfWidth, area.y + halfHeight];
  const [across, down] = [target[0] - x, target[1] - y];
  if (Math.abs(across) <= halfWidth && Math.abs(down) <= halfHeight) return { at: target };
  const share = Math.min(
    Math.max(halfWidth - margin, 1) / Math.abs(across),
    Math.max(halfHeight - margin, 1) / Math.abs(down),
  );
  return { at: [x + across * share, y + down * share], bearing: Math.atan2(down, across) };
}
