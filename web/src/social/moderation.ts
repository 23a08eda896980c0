import { MEASURES, type Measure, type Person } from "../protocol/generated";

export type ModerationAction = (typeof MEASURES)[number];

/** What a host can do about somebody as things stand. */
export function moderationActionsFor(person: Person): ModerationAction[] {
  const { role, here, muted, banned, gestures } = person;
  const isGuest = role !== "host" && !banned;
  const applies: Record<Measure, boolean> = {
    promote: isGuest && role !== "editor",
    demote: isGuest && role !== "viewer",
    mute: isGuest && !muted,
    unmute: isGuest && muted,
    kick: isGuest && here,
    ban: isGuest,
    ban_address: role !== "host",
    unban: role !== "host" && banned,
    // A name, a speed or a save is no gesture, but a snapshot was taken before it.
    revert: gestures > 0 || person.beyond_undo || person.snapshot !== null,
  };
  return MEASURES.filter(({ value }) => applies[value]);
}
