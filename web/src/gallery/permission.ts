import type { Access, Attempt, Role } from "../protocol/generated";

/** Why the server would not share a new challenge yet, if it would not. */
export function whyNotPublishChallenge(attempt: Attempt | undefined): string | undefined {
  if (attempt?.best === 0) return "This challenge is won by placing nothing. Make it harder first.";
  return attempt?.best ? undefined : "Win this challenge once before you share it.";
}

/** Why the server would not let this player publish a world, if it would not. */
export function whyNotPublish(role: Role | undefined, access: Access): string | undefined {
  if (role === "host") return undefined;
  if (access === "private") return "This world is private, so only its host can publish it.";
  return role === "editor" ? undefined : "Only those who may paint in this world can publish it.";
}
