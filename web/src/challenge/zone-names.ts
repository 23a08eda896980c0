import { encloses, overlap } from "../protocol/area";
import type { Area } from "../protocol/generated";

/** In CSS pixels, and roughly. */
const NAME_HEIGHT = 20;
const LETTER_WIDTH = 7.5;
const PADDING = 12;

/**
 * Where each zone's name goes on the screen: outside it if that is in `room` and covers no other
 * zone or name, and else inside it.
 */
export function placeNames(zones: { name: string; area: Area }[], room: Area): Area[] {
  const placed: Area[] = [];
  for (const { name, area } of zones) {
    const width = name.length * LETTER_WIDTH + PADDING;
    const fitsFromLeft = area.x >= room.x && area.x + width <= room.x + room.width;
    const x = fitsFromLeft ? area.x : area.x + area.width - width;
    const at = (y: number) => ({ x, y, width, height: NAME_HEIGHT });
    const [top, bottom] = [area.y, area.y + area.height];
    const inside = [at(top + 2), at(bottom - NAME_HEIGHT - 2)];
    const others = zones
      .map((zone) => zone.area)
      .filter((it) => it !== area && !encloses(it, area));
    const isFree = (obstacles: Area[]) => (spot: Area) =>
      spot.y >= room.y &&
      spot.y + NAME_HEIGHT <= room.y + room.height &&
      !obstacles.some((it) => overlap(it, spot));
    const spots = [at(top - NAME_HEIGHT - 2), at(bottom + 2), ...inside];
    placed.push(
      spots.find(isFree([...others, ...placed])) ?? spots.find(isFree(placed)) ?? at(top + 2),
    );
  }
  return placed;
}
