import { MousePointer2 } from "lucide-preact";
import { covers } from "../../protocol/area";
import { fromWorld } from "../../view/camera";
import { outlinedCells } from "../../view/outlined-cells";
import type { Viewport } from "../../view/viewport";
import type { Roster } from "../../world/roster";

/** Closer than this to the screen's right edge, a name goes to the left of its pointer. */
const NAME_ROOM_PX = 160;

/** The other players' pointers. CSS glides them from one reported place to the next. */
export function Cursors({ roster, viewport }: { roster: Roster; viewport: Viewport }) {
  return roster.cursors.value.map(({ player: id, x, y }) => {
    const player = roster.find(id);
    if (!player || roster.isYou(id)) return null;
    const { width, ratio } = viewport.screen.value;
    const [across] = fromWorld(viewport.camera.value, [x, y]);
    const box = outlinedCells(viewport);
    if (viewport.world.value.endless && !covers(box, [x, y])) return null;
    return (
      <div
        // It must not glide when the box moves.
        key={`${id} ${box.x} ${box.y}`}
        class="cursor"
        data-side={width - across < NAME_ROOM_PX * ratio ? "left" : "right"}
        style={{ "--x": x - box.x, "--y": y - box.y, "--color": player.color }}
      >
        <MousePointer2 />
        <span>{player.name}</span>
      </div>
    );
  });
}
