// The place, the zoom and the moment that a link may name, as in `#at=96,54&zoom=4&gen=1200`.

import { encloses, middleOf, overlap, reachOf, wholeOf } from "../protocol/area";
import type { Moment, Size } from "../protocol/generated";
import { cellAt, clamp, middleOfCell, type Point, type World } from "../protocol/geometry";
import type { Rect } from "../view/camera";
import type { Viewport } from "../view/viewport";
import type { Scene } from "../world/scene";
import type { Session } from "../world/session";

export interface LinkedView {
  /** The cell in the middle. */
  at?: Point;
  /** At 1 the world or its home area fits, and at 4 a quarter of its width and height, on any screen. */
  zoom?: number;
  moment?: Moment;
}

/** A place without a zoom is shown with about this many cells of the world's longer side. */
const USUAL_CELLS = 96;

/** What cannot be read is left out, as is whatever a sentence has left on the link's end. */
export function viewIn(link: string): LinkedView {
  const plain = link.replace(/%(23|26|2C|3D)/gi, decodeURIComponent);
  const fragment = /#.*/.exec(plain)?.[0] ?? "";
  const read = (field: string) => RegExp(`[#&]${field}`).exec(fragment)?.slice(1).map(Number) ?? [];
  const [x, y] = read("at=(-?\\d{1,10}),(-?\\d{1,10})");
  const [zoom] = read("zoom=(\\d{1,9}(?:\\.\\d+)?(?:e-\\d+)?)");
  const [generation] = read("gen=(\\d{1,15})(?!\\d)");
  const [before] = read("before=(\\d{1,15})");
  return {
    at: x === undefined || y === undefined ? undefined : [x, y],
    zoom: zoom || undefined,
    moment: generation === undefined ? undefined : { generation, before },
  };
}

/** The view goes after any key, where released clients do not look. */
export function withView(path: string, { at, zoom, moment }: LinkedView): string {
  return withFields(path, { at, zoom, gen: moment?.generation, before: moment?.before });
}

/** Adds those that have a value to the fragment. */
export function withFields(path: string, fields: object): string {
  const text = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  return text.length === 0 ? path : `${path}${path.includes("#") ? "&" : "#"}${text.join("&")}`;
}

/** The place and the zoom of a screen that shows `area`. */
export function placeOf(area: Rect, world: Size): LinkedView {
  const zoom = Math.max(world.width / area.width, world.height / area.height);
  return { at: cellAt(middleOf(area)), zoom: Number(zoom.toPrecision(3)) };
}

export function showPlace(
  viewport: Pick<Viewport, "show">,
  world: World,
  { at, zoom }: LinkedView,
) {
  if (!at && !zoom) return;
  const times = zoom ?? Math.max(world.width / USUAL_CELLS, world.height / USUAL_CELLS, 1);
  const [width, height] = [world.width / times, world.height / times];
  const [x, y] = at ? middleOfCell(at) : [world.width / 2, world.height / 2];
  const reach = reachOf(world);
  const across = clamp(x, reach.x, reach.x + reach.width);
  const down = clamp(y, reach.y, reach.y + reach.height);
  viewport.show({ x: across - width / 2, y: down - height / 2, width, height });
}

/** The home area would show none of the cells, or only a part of a pattern that was just put in. */
function startsAwayFromHome({ bounds, size, generation }: Scene): boolean {
  const [cells, home] = [bounds.value, wholeOf(size.value)];
  return !!cells && !(generation.value === 0 ? encloses : overlap)(home, cells);
}

/** Goes there once the session has its cells. A moment is either `reached` or `missed`. */
export function followViewLink(
  view: LinkedView,
  session: Session,
  viewport: Viewport,
  outcome: { reached?(): void; missed(why: string): void },
): void {
  const { rewind, scene } = session;
  let stage: "joining" | "rewinding" | "done" = "joining";
  // After the frame, since a new size fits the world to the screen again.
  const show = () =>
    queueMicrotask(() => {
      if (startsAwayFromHome(scene)) viewport.fit();
      showPlace(viewport, scene.size.value, view);
    });
  const miss = (why: string) => outcome.missed(`${why} This is the present.`);

  session.listen((event) => {
    if (stage === "joining" && session.isLive.value) {
      show();
      if (view.moment && view.moment.generation > rewind.present.value) {
        miss("This world has not reached the moment in your link.");
      } else if (view.moment) rewind.goTo(view.moment);
      stage = rewind.moment.value ? "rewinding" : "done";
    } else if (stage === "rewinding" && event.type === "frame" && !event.more) {
      if (event.live === undefined) return;
      stage = "done";
      show();
      outcome.reached?.();
    } else if (stage === "rewinding" && event.type === "refused" && event.seq === null) {
      stage = "done";
      const { error, message } = event.refusal;
      miss(
        error === "too_old"
          ? "The moment in your link is no longer in this world's history."
          : message,
      );
    }
  });
}
