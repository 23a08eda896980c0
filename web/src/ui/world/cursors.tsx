import { MousePointer2 } from "lucide-preact";
import { fromWorld } from "../../view/camera";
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
    return (
      <div
        key={id}
        class="cursor"
        data-side={width - across < NAME_ROOM_PX * ratio ? "left" : "right"}
        style={{ "--x": x, "--y": y, "--color": player.color }}
      >
        <MousePointer2 />
        <span>{player.name}</span>
      </div>
    );
  });
}
