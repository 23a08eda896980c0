import { BrickWall, Waves } from "lucide-preact";
import { wantedSettings } from "../../plots/pending";
import type { Session } from "../../world/session";

/** The host's finale, and the way back from it. `onPress` clears the view for it. */
export function WallsButton({ session, onPress }: { session: Session; onPress(): void }) {
  const rules = wantedSettings(session).plots;
  const areDown = rules?.walls === false;
  const hasWalls = session.game.plots.value.some(({ walled }) => walled);
  if (!rules || !(areDown || hasWalls)) return null;
  const toggle = () => {
    session.submit({ type: "configure", plots: { ...rules, walls: areDown } });
    onPress();
  };
  return (
    <>
      <button type="button" class="button" disabled={!session.canEdit.value} onClick={toggle}>
        {areDown ? <BrickWall /> : <Waves />}
        {areDown ? "Raise the walls again" : "Finale: drop all walls"}
      </button>
      <p class="note">
        {areDown
          ? "All walls are down. The plots still belong to their owners."
          : "Everything spills out and meets. Save first, if you want to come back."}
      </p>
    </>
  );
}
