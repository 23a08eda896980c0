import { expect, test } from "vitest";
import type { Event, Material, Species } from "../../src/protocol/generated";
import { Jumps } from "../../src/view/materials/jumps";
import { MaterialClock } from "../../src/view/materials/material-clock";
import { uniformsOf } from "../../src/view/materials/materials";

const frame = (generation: number, rest = {}) => ({ type: "frame", generation, ...rest }) as Event;
const world = (rewrites: number, speed = 30) => ({ type: "world", rewrites, speed }) as Event;
const notice = (kind: string) => ({ type: "notice", kind }) as Event;

test.each<[string, Event[], number]>([
  ["running, with frames skipped", [frame(101), frame(104), frame(130)], 0],
  ["an edit, and a pause", [frame(100), world(0), notice("paused")], 0],
  ["a fast world", [world(0, 1000), frame(600)], 0],
  ["a step back", [frame(99), frame(100)], 1],
  ["a return from long ago", [frame(1000)], 1],
  ["an undo whose frame is still to come", [world(1), frame(100, { more: true })], 0],
  ["an undo", [world(1), frame(101), frame(102)], 1],
  ["a fresh start in pieces", [frame(101, { reset: {}, more: true }), frame(101)], 1],
  ["a clear", [frame(101), notice("cleared")], 1],
])("trails end where the cells jump: %s", (_, events, count) => {
  const jumps = new Jumps();
  for (const event of [world(0), frame(100)]) jumps.receive(event);
  const before = jumps.count;
  for (const event of events) jumps.receive(event);
  expect(jumps.count - before).toBe(count);
});

test.each([1, 16, 500])("with %i ms a frame, a paused world fades wholly and then rests", (ms) => {
  const clock = new MaterialClock();
  const shown = { revision: 1, generation: 0, jumps: 0, isMoving: false };
  expect(clock.tick(shown, 0).continues).toBe(false);
  const stepped = { ...shown, revision: 2, generation: 1 };
  expect(clock.tick(stepped, 0)).toMatchObject({ continues: true, advanced: true });

  const ticks = [];
  while (clock.isFading && ticks.length < 2000) ticks.push(clock.tick(stepped, ms * ticks.length));
  expect(clock.isFading).toBe(false);
  expect(ticks.reduce((sum, { fade }) => sum + fade, 0)).toBeGreaterThan(0.999);
  expect(ticks.at(-1)).toMatchObject({ time: 0, advanced: false });
  expect(clock.tick({ ...stepped, jumps: 1 }, 9000).continues).toBe(false);
});

test("a material from a later version is flat, and so is empty space", () => {
  const of = (...materials: string[]) =>
    uniformsOf(materials.map((it) => ({ color: "#336699", material: it as Material }) as Species));
  expect(of("water", "plasma", "constructor")).toEqual(of("flat", "flat", "flat"));
  expect(of("flat", "water")).not.toEqual(of("flat", "flat"));
});
