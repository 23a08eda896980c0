import { computed, effect, untracked } from "@preact/signals";
import { isOn } from "../../browser/view-settings";
import { middleOf, wholeOf } from "../../protocol/area";
import type { Size } from "../../protocol/generated";
import { distance, type Point } from "../../protocol/geometry";
import { shiftBetween, shiftedPoint } from "../../protocol/origin";
import type { Session } from "../../world/session";
import { animateView } from "../animate-view";
import { isMoving } from "../calm";
import { fitted } from "../camera";
import type { Tracked, Viewport } from "../viewport";
import { type Course, flownIn, isMissing, placeAt, wrapped } from "./course";
import { Pace } from "./pace";

/** Cells are asked for this long before the view gets to them. */
const LEAD_SECONDS = 0.5;
/** The view glides over steps of up to so many cells. Longer ones would make the ship shake. */
const LONGEST_GLIDE = 2;
const LONGEST_GLIDE_MS = 500;
/** The far side of a torus is fetched early if it is no further away than this many screens. */
const MOST_SCREENS_AHEAD = 2;

/** Keeps the view on a ship. `ended` hears whether it was lost, or the view was taken elsewhere. */
export function trackShip(
  course: Course,
  session: Session,
  viewport: Viewport,
  ended: (isLost: boolean) => void,
): void {
  const { scene } = session;
  const now = () => ({ generation: scene.generation.value, time: performance.now() });
  const pace = new Pace(now());
  const torus = computed(() =>
    session.world.value?.edges === "wrap" ? scene.size.value : undefined,
  );
  let stopGlide = () => {};
  let isLost = false;
  /** How many cells the view must span, for what is ahead to arrive in time. */
  let span = 0;

  const wanted = (): Tracked => {
    const { freeArea } = viewport.screen.value;
    const place = placeAt(course, scene.generation.value, torus.value);
    const lead = flownIn(course, pace.rate * LEAD_SECONDS);
    const needed = Math.max(...lead.map(Math.abs));
    // It changes seldom, or the zoom would waver with the pace.
    if (needed > span || needed < span / 4) span = 2 ** Math.ceil(Math.log2(needed));
    if (torus.value && needed > Math.min(torus.value.width, torus.value.height) / 2) {
      return overlooking(torus.value, viewport);
    }
    const largestScale = Math.min(freeArea.width, freeArea.height) / span;
    const next = shiftBetween(wrapped(shiftedPoint(place, lead), torus.value), place);
    const isNear = Math.hypot(...next) < MOST_SCREENS_AHEAD * viewport.area.value.width;
    return { place, largestScale, ahead: (isNear ? next : lead).map(Math.round) as Point };
  };

  const moveOn = () => {
    const [from, to] = [viewport.tracked.value?.place, wanted()];
    stopGlide();
    if (from && distance(from, to.place) <= LONGEST_GLIDE && !isOn("calm")) {
      const at = ([x, y]: Point) => ({ x, y, width: 0, height: 0 });
      stopGlide = animateView(
        at(from),
        at(to.place),
        ({ x, y }) => (viewport.tracked.value = { ...to, place: [x, y] }),
        Math.min(pace.stepMs, LONGEST_GLIDE_MS),
      );
    } else viewport.tracked.value = to;
  };

  moveOn();
  const isTracking = computed(() => viewport.tracked.value !== undefined);
  const isRunning = computed(() => isMoving(session));
  effect(function () {
    if (!isTracking.value) {
      this.dispose();
      stopGlide();
      untracked(() => ended(isLost));
      return;
    }
    void scene.revision.value;
    pace.see(now());
    if (!isRunning.value) pace.rest();
    untracked(() => {
      isLost = isMissing(course, scene, torus.value);
      if (isLost) viewport.stopTracking();
      else moveOn();
    });
  });
}

/** A ship that circles a torus within a second cannot be watched, so the view shows all of that. */
function overlooking(torus: Size, { screen, camera }: Viewport): Tracked {
  const { scale } = fitted(torus, screen.value.freeArea, camera.value.hexagonal);
  return { place: middleOf(wholeOf(torus)), largestScale: scale, ahead: [0, 0] };
}
