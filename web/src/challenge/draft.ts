// Changes to a challenge that is being made. Allowances and goals refer to zones by name.

import type { Area, Challenge, Goal, Size } from "../protocol/generated";
import { clamp } from "../protocol/geometry";

export type Bound = "none" | "at_most" | "at_least" | "between";
export type Timing = "until" | "at" | "by";

const FIRST_ALLOWANCE = 10;
const FIRST_GENERATIONS = 50;

export function newAllowance(species: string) {
  return { species, cells: FIRST_ALLOWANCE };
}

export function newGoal(species: string): Goal {
  return { species, at_least: 1, at: FIRST_GENERATIONS };
}

export function newChallenge(title: string, species: string): Challenge {
  const [allow, goals] = [[newAllowance(species)], [newGoal(species)]];
  return { title, brief: "", zones: [], allow, goals, hints: [], stars: null };
}

function freeName({ zones }: Challenge, wanted: string): string {
  let name = wanted;
  for (let number = 2; zones.some((zone) => zone.name === name); number++)
    name = `${wanted} ${number}`;
  return name;
}

/** The first zone becomes the place to build, and the second the place that counts. */
export function withZone(challenge: Challenge, area: Area): Challenge {
  const { zones, allow, goals } = challenge;
  const name = freeName(challenge, ["yard", "target"][zones.length] ?? "zone");
  const placed = <Item extends { zone?: string }>(items: Item[], isItsTurn: boolean) =>
    isItsTurn ? items.map((item) => ({ ...item, zone: item.zone ?? name })) : items;
  return {
    ...challenge,
    zones: [...zones, { name, area }],
    allow: placed(allow, zones.length === 0),
    goals: placed(goals, zones.length === 1),
  };
}

function withReferences(challenge: Challenge, from: string, to: string | undefined): Challenge {
  const follow = <Item extends { zone?: string }>(item: Item) =>
    item.zone === from ? { ...item, zone: to } : item;
  return { ...challenge, allow: challenge.allow.map(follow), goals: challenge.goals.map(follow) };
}

/** What referred to it then means the whole world. */
export function withoutZone(challenge: Challenge, name: string): Challenge {
  const zones = challenge.zones.filter((zone) => zone.name !== name);
  return withReferences({ ...challenge, zones }, name, undefined);
}

export function withZoneRenamed(challenge: Challenge, from: string, typed: string): Challenge {
  // The server tidies a zone's name in the same way, but not the references to it.
  const wanted = typed.trim().replace(/\s+/g, " ") || from;
  const to = freeName(withoutZone(challenge, from), wanted);
  const zones = challenge.zones.map((zone) => (zone.name === from ? { ...zone, name: to } : zone));
  return withReferences({ ...challenge, zones }, from, to);
}

export function keptInside(area: Area, world: Size): Area {
  const [x, y] = [clamp(area.x, 0, world.width - 1), clamp(area.y, 0, world.height - 1)];
  const width = clamp(area.width, 1, world.width - x);
  return { x, y, width, height: clamp(area.height, 1, world.height - y) };
}

export function boundOf({ at_least, at_most }: Goal): Bound {
  if (typeof at_most !== "number") return "at_least";
  if (typeof at_least === "number") return "between";
  return at_most === 0 ? "none" : "at_most";
}

export function withBound(goal: Goal, bound: Bound): Goal {
  const count = goal.at_least || goal.at_most || 1;
  const at_least = bound === "at_least" || bound === "between" ? count : undefined;
  const at_most = bound === "none" ? 0 : bound === "at_least" ? undefined : count;
  return { ...goal, at_least, at_most };
}

export function timingOf(goal: Goal): Timing {
  return (["until", "at"] as const).find((it) => typeof goal[it] === "number") ?? "by";
}

export function withTiming(goal: Goal, timing: Timing): Goal {
  const generation = goal[timingOf(goal)];
  return { ...goal, until: undefined, at: undefined, by: undefined, [timing]: generation };
}
