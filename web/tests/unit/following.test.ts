import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { type Scroll, scrollHandler } from "../../src/input/wheel";
import type { Player } from "../../src/protocol/generated";
import { Following } from "../../src/social/following";
import { wholeArea } from "../../src/social/share-view";
import { Viewport } from "../../src/view/viewport";
import { Roster } from "../../src/world/roster";

const AREA = { x: 10, y: 20, width: 40, height: 20 };

test("a shown area stays fitted to the window, and is no move of the player's", () => {
  const viewport = new Viewport(signal({ width: 100, height: 100 }));
  const resize = (width: number, height: number) => {
    viewport.screen.value = { width, height, ratio: 1, freeArea: { x: 0, y: 0, width, height } };
  };
  const moved = vi.fn();
  viewport.onMove(moved);
  resize(800, 400);
  viewport.show(AREA);
  expect(viewport.area.value).toEqual(AREA);
  resize(400, 800);
  expect(viewport.area.value).toEqual({ x: 10, y: -10, width: 40, height: 80 });
  expect(moved).not.toHaveBeenCalled();

  viewport.pan([10, 0]);
  expect(viewport.area.value.x).toBe(9);
  expect(moved).toHaveBeenCalledOnce();
});

test("a reported area is whole, and within the server's limits", () => {
  const area = wholeArea({ x: -1e6, y: 2.6, width: 1e6, height: 0.2 });
  expect(area).toEqual({ x: -65_536, y: 3, width: 65_536, height: 1 });
});

test("only the leader's views count, and only until the connection ends", () => {
  const leader: Player = { id: 2, name: "Ada", color: "#ffffff", role: "editor", muted: false };
  const roster = new Roster();
  roster.update(1, [leader]);
  const following = new Following(() => {}, roster);
  following.follow(2);
  following.receive({ type: "view", player: 3, at: AREA });
  expect(following.view.value).toBeUndefined();
  following.receive({ type: "view", player: 2, at: AREA });
  expect(following.view.value).toEqual(AREA);
  following.receive({ type: "welcome", version: 1, person: null, you: { ...leader, id: 4 } });
  expect([following.leader.value, following.view.value]).toEqual([undefined, undefined]);
});

/** What a burst of wheel events does, 20 ms apart. */
function scroll(...events: Partial<Scroll>[]): string {
  const done: string[] = [];
  const handle = scrollHandler({
    pan: (by) => done.push(`pan ${by}`),
    zoom: (factor) => done.push(`zoom ${factor.toFixed(2)}`),
    zoomStep: (direction) => done.push(`step ${direction}`),
  });
  const still = { deltaMode: 0, deltaX: 0, deltaY: 0, clientX: 0, clientY: 0 };
  events.forEach((event, index) => {
    handle({ ...still, ctrlKey: false, shiftKey: false, timeStamp: 20 * index, ...event });
  });
  return done.join("; ");
}

test.each<[string, Partial<Scroll>[], string]>([
  ["a notch zooms", [{ deltaY: -100 }], "step 1"],
  ["so does one in lines", [{ deltaY: 3, deltaMode: 1 }], "step -1"],
  ["and a slow one on a Mac", [{ deltaY: 4.000244140625 }], "step -1"],
  ["a spinning wheel is held back", Array(4).fill({ deltaY: 120 }), "step -1; step -1"],
  ["Shift turns a wheel sideways", [{ deltaY: 3, deltaMode: 1, shiftKey: true }], "pan -96,0"],
  ["a trackpad pans, however fast it gets", [{ deltaY: 2 }, { deltaY: 90 }], "pan 0,-2; pan 0,-90"],
  ["an empty event starts nothing", [{}, { deltaY: 2 }], "pan 0,-2"],
  ["a pinch zooms smoothly", [{ deltaY: -5, ctrlKey: true }], "zoom 1.05"],
  [
    "a flick is soon told from a notch",
    [{ deltaY: 60 }, { deltaX: 1, deltaY: 70 }, { deltaY: 70 }],
    "step -1; pan -1,-70; pan 0,-70",
  ],
])("%s", (_, events, done) => {
  expect(scroll(...events)).toBe(done);
});
