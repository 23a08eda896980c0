import { expect, test } from "vitest";
import { nextPrompt, PROMPTS, type Prompt, type Situation } from "../../src/guide/prompts";
import { sizeToFill } from "../../src/world/screen-shape";

const AT_HOME: Situation = {
  canPaint: true,
  isOwn: true,
  hasWater: true,
  canUndo: true,
  isFlooded: false,
  lacksOwnWorld: true,
};

/** The prompts that somebody sees who answers each. */
function promptsFor(change: Partial<Situation>): Prompt[] {
  const answered: Prompt[] = [];
  for (;;) {
    const prompt = nextPrompt(answered, { ...AT_HOME, ...change });
    if (!prompt) return answered;
    answered.push(prompt);
  }
}

test("a newcomer is only asked for what they can do, and floods only their own world", () => {
  expect(promptsFor({})).toEqual(["paint", "flood", "undo", "invite"]);
  expect(promptsFor({ hasWater: false })).toEqual(["paint", "undo", "invite"]);
  expect(promptsFor({ isOwn: false })).toEqual(["paint", "undo", "own world"]);
  expect(promptsFor({ isOwn: false, canPaint: false, canUndo: false })).toEqual(["own world"]);
});

test("a prompted flood is followed by the way to undo it, even for one who has undone before", () => {
  expect(nextPrompt(PROMPTS, { ...AT_HOME, isFlooded: true })).toBe("undo");
});

test("a new world has the screen's shape, within the server's limit", () => {
  const phone = { width: 390, height: 844, isTouch: true };
  const wall = { width: 3840, height: 2160, isTouch: false };
  expect(sizeToFill(phone, 4096)).toEqual({ width: 76, height: 134 });
  expect(sizeToFill(wall, 4096)).toEqual({ width: 198, height: 107 });
  expect(sizeToFill(wall, 100)).toEqual({ width: 100, height: 53 });
  expect(sizeToFill({ ...phone, width: 0, height: 0 }, 4096)).toEqual({ width: 8, height: 8 });
});
