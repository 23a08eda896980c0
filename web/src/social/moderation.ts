import { MEASURES, type Measure, type Person } from "../protocol/generated";

/** What a host can do about somebody as things stand. */
export function moderationActionsFor({ role, here, muted, banned, gestures }: Person) {
  const isGuest = role !== "host" && !banned;
  const applies: Record<Measure, boolean> = {
    promote: isGuest && role !== "editor",
    demote: isGuest && role !== "viewer",
    mute: isGuest && !muted,
    unmute: isGuest && muted,
    kick: isGuest && here,
    ban: isGuest,
    ban_address: isGuest && here,
    unban: role !== "host" && banned,
    revert: gestures > 0,
  };
  return MEASURES.filter(({ value }) => applies[value]);
}
