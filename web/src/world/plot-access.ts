// Who may change what, as the server will judge it.

import type { ReadonlySignal } from "@preact/signals";
import type { Plot, Role, WorldInfo } from "../protocol/generated";
import type { GameState } from "./game-state";
import type { Roster } from "./roster";

/** The part of a session that decides it. */
interface Session {
  game: GameState;
  roster: Roster;
  role: ReadonlySignal<Role>;
  world: ReadonlySignal<WorldInfo | undefined>;
}

/** Those in which this player may not paint. */
export function closedPlots({ game, role, roster }: Session): Plot[] {
  if (role.value === "host") return [];
  return game.plots.value.filter(({ owner, guests }) =>
    [owner, ...guests].every(({ person }) => person !== roster.person.value),
  );
}

/** A change to all cells cannot go around plots, and no budget pays for it. */
export function whyNotChangeAll(session: Session): string | undefined {
  if (session.role.value === "host") return undefined;
  if (session.world.value?.budget) return "Paint is limited here, so only a host may do that.";
  const [plot] = closedPlots(session);
  return plot && `That would change ${plot.owner.name}’s plot, so only a host may do it.`;
}
