import { identify } from "../net/experiments";
import { areaBetween, grown, overlap, reachOf } from "../protocol/area";
import { paneArea } from "../protocol/chunks";
import type { Area } from "../protocol/generated";
import { cellAt, clamp } from "../protocol/geometry";
import type { Patch } from "../protocol/rle";
import { boxAround, cellsOf, objectNear, withOnly } from "../view/ships/sighting";
import { trackShip } from "../view/ships/track-ship";
import { patchOf } from "../world/patch";
import type { Editor } from "./editor";

/** A ship that is pointed at is read this many cells around the pointer. */
const LARGEST_SHIP = 128;
/** The pointer may miss a ship by this much, since that moves. */
const MISS_PX = 48;
const LEAST_MISS = 8;

/** Has the view follow the selected ship, or else the one at the pointer. Asked again, it stops. */
export function followShip(editor: Editor): void {
  const { selection, session, viewport } = editor;
  const area = selection.area.value;
  if (area) selection.read((patch) => void follow(editor, patch, area));
  else if (editor.followedShip.value) viewport.stopTracking();
  else if (session.scene.viewPane?.level === 0) followPointedShip(editor);
  else session.toasts.warn("Zoom in on the spaceship first, or select it.");
}

function followPointedShip(editor: Editor): void {
  const { pointer, viewport, session } = editor;
  const { scene } = session;
  const cell = cellAt(pointer.focalPoint);
  const held = scene.viewPane && overlap(paneArea(scene.viewPane), reachOf(scene.size.value));
  const area = held && overlap(grown(areaBetween(cell, cell), LARGEST_SHIP), held);
  const miss = (MISS_PX * viewport.screen.value.ratio) / viewport.camera.value.scale;
  const patch = area && patchOf(scene, area);
  const ship = patch
    ? objectNear(cellsOf(patch, area), cell, clamp(miss, LEAST_MISS, LARGEST_SHIP / 2))
    : [];
  if (patch && ship.length > 0) void follow(editor, withOnly(patch, area, ship), area);
  else session.toasts.warn("Point at a spaceship or select one, and then choose Follow.");
}

/** The server tells its speed once. From then on, the frames show whether it is still there. */
async function follow(editor: Editor, patch: Patch, area: Area): Promise<void> {
  const { session, viewport, selection, followedShip } = editor;
  const { toasts } = session;
  const found = await identify(session.worldId, selection.rleOf(patch)).catch(
    ({ message }: Error) => toasts.warn(message),
  );
  if (!found) return;
  const { kind, period, displacement, name = "a spaceship" } = found;
  if (kind !== "spaceship" || !period || !displacement) {
    toasts.warn("That is not a spaceship by itself. Select all of one, and nothing else.");
    return;
  }
  const cells = cellsOf(patch, area);
  const generation = patch.generation ?? session.scene.generation.value;
  selection.set();
  editor.keyCursor.hide();
  editor.following.stop();
  viewport.stopTracking();
  followedShip.value = name;
  const course = { generation, cells, box: boxAround(cells), period, displacement };
  trackShip(course, session, viewport, (isLost) => {
    followedShip.value = undefined;
    if (isLost) toasts.warn("The spaceship is gone, so the view has stopped following it.");
    else toasts.tell("stopped following the spaceship");
  });
}
