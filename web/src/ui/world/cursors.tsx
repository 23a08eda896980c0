import { MousePointer2 } from "lucide-preact";
import type { Roster } from "../../world/roster";

/** The other players' pointers. CSS glides them from one reported place to the next. */
export function Cursors({ roster }: { roster: Roster }) {
  return roster.cursors.value.map(({ player: id, x, y }) => {
    const player = roster.find(id);
    if (!player || roster.isYou(id)) return null;
    return (
      <div key={id} class="cursor" style={{ "--x": x, "--y": y, "--color": player.color }}>
        <MousePointer2 />
        <span>{player.name}</span>
      </div>
    );
  });
}
