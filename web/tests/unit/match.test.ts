import { expect, test } from "vitest";
import { type Cell, cellsOf, closeUpOf, hasLoneCells } from "../../src/match/pictures";
import { seedsFor } from "../../src/match/seeds";
import { standingOf } from "../../src/match/standing";
import type { Match, Palette, Plan } from "../../src/protocol/generated";
import { GameState } from "../../src/world/game-state";

const at = (...points: [number, number][]): Cell[] =>
  points.map(([x, y]) => ({ x, y, species: 1 }));
const palette = { name: "duel", species: [{}, {}, {}], life_like: null } as Palette;

function matchIn(phase: Match["phase"], ready = [false, false], winner: number | null = null) {
  const teams = ["Amber", "Violet"].map((name, team) => ({
    name,
    species: team + 1,
    ready: ready[team],
  }));
  return { phase, teams, winner } as Match;
}

test("a cell is lone unless two more are near, planned or alive", () => {
  expect(hasLoneCells(at([5, 5], [6, 5]), () => false)).toBe(true);
  expect(hasLoneCells(at([5, 5], [6, 5], [7, 5]), () => false)).toBe(false);
  expect(hasLoneCells(at([5, 5]), ([x, y]) => x === 6 && y < 6)).toBe(false);
});

test("a close-up holds all of the ground, or else where most of it is", () => {
  const room = { width: 20, height: 20 };
  expect(closeUpOf(at([8, 20], [11, 25]), room)).toEqual({ x: 7, y: 19, width: 6, height: 8 });
  const scattered = at([0, 5], [50, 5], [51, 5], [52, 5], [53, 5], [58, 5]);
  expect(closeUpOf(scattered, room)).toEqual({ x: 34, y: 4, width: 20, height: 3 });
});

test("the second team's seeds are its own colour, and half a turn round", () => {
  const glider = (team: number) =>
    seedsFor(team, team + 1, palette).find(({ name }) => name === "Glider");
  expect(glider(0)?.stamp.pattern).toContain(".A$2.A$3A!");
  expect(glider(1)?.stamp.pattern).toContain("3B$B$.B!");
  expect(glider(1)?.cost).toBe(5);
});

test("a team sees any life in hand as its own, and places cells only while it plans", () => {
  const game = new GameState();
  game.match.value = matchIn("planning");
  expect(game.takesCells.value).toBe(false);
  game.plan.value = { team: 1 } as Plan;
  expect(game.takesCells.value).toBe(true);
  const [{ stamp }] = seedsFor(0, 1, palette);
  expect(cellsOf(game.asPlanned(stamp.ghost)).map(({ species }) => species)).toEqual([
    2, 2, 2, 2, 2,
  ]);
  game.match.value = matchIn("planning", [false, true]);
  expect(game.takesCells.value).toBe(false);
});

test("the standing says whose move it is, to each side and to a spectator", () => {
  const said = (match: Match) => [0, 1, undefined].map((own) => standingOf(match, own));
  expect(said(matchIn("planning", [true, false]))).toEqual([
    "Waiting for Violet",
    "Your move",
    "Waiting for Violet",
  ]);
  expect(said(matchIn("over", [false, false], 0))).toEqual(["You win", "Amber wins", "Amber wins"]);
});
