// Which prompt a newcomer sees next. Each is answered by doing what it says.

export const PROMPTS = ["paint", "flood", "undo", "invite", "own world"] as const;

export type Prompt = (typeof PROMPTS)[number];

/** How things stand in the world on show. */
export interface Situation {
  canPaint: boolean;
  /** The player is its host, so a flood spoils nothing of anyone else's. */
  isOwn: boolean;
  hasWater: boolean;
  canUndo: boolean;
  /** A flood that was prompted has not been taken back yet. */
  isFlooded: boolean;
  /** The server lets this player make a world, and they have made none with one click. */
  lacksOwnWorld: boolean;
}

export function nextPrompt(answered: readonly string[], now: Situation): Prompt | undefined {
  // Whoever was told to flood their world is also told how to get it back.
  if (now.isFlooded && now.canUndo) return "undo";
  const applies: Record<Prompt, boolean> = {
    paint: now.canPaint,
    flood: now.canPaint && now.isOwn && now.hasWater,
    undo: now.canUndo,
    invite: now.isOwn,
    "own world": !now.isOwn && now.lacksOwnWorld,
  };
  return PROMPTS.find((prompt) => applies[prompt] && !answered.includes(prompt));
}
