import type { Plot } from "../protocol/generated";
import type { Session } from "../world/session";

export function isOwn({ owner }: Plot, { roster }: Session): boolean {
  return owner.person === roster.person.value;
}

export function isGuestIn({ guests }: Plot, { roster }: Session): boolean {
  return guests.some(({ person }) => person === roster.person.value);
}

export function nameOf(plot: Plot, session: Session): string {
  return isOwn(plot, session) ? "Your plot" : `${plot.owner.name}’s plot`;
}
