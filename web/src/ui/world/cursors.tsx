import { MousePointer2 } from "lucide-preact";
import type { Session } from "../../world/session";

/** The other players' pointers. CSS glides them from one reported place to the next. */
export function Cursors({ session }: { session: Session }) {
  return session.cursors.value.map(({ player: id, x, y }) => {
    const player = session.player(id);
    if (!player || id === session.you.value?.id) return null;
    return (
      <div key={id} class="cursor" style={{ "--x": x, "--y": y, "--color": player.color }}>
        <MousePointer2 />
        <span>{player.name}</span>
      </div>
    );
  });
}
