// The rules of the rule browser, and the cells that a world with one of them starts with.

import type { Area, Edges, Figure, NamedRule, Size } from "../protocol/generated";

/** In percent. Most rules come alive from it. */
const USUAL_DENSITY = 35;

/** A card for a rulestring that the server does not list. */
export function typedRule(text: string): NamedRule {
  const about = "This rule is not in the list. Perhaps nobody has explored it yet.";
  const start = { density: USUAL_DENSITY, patch: null, scene: null };
  return { name: text, title: text, group: "Your rulestring", about, ...start };
}

/** What a group's heading stands for, in the words that its fans would search by. */
export const ABOUT_GROUP: Record<string, string> = {
  Lifepool: "Several species that act on each other",
  "Life-like": "Two states, outer totalistic",
  Generations: "Dying cells fade through further states",
  Shapes: "Isotropic non-totalistic, in Hensel's notation",
  "Larger than Life": "Wide neighbourhoods: LtL and HROT",
};

/** Also if they are spelt differently, as `B3/S23`, `b3s23` and `23/3` are. */
export function isSameRule(a: string, b: string): boolean {
  return spelling(a) === spelling(b);
}

function spelling(rulestring: string): string {
  const text = rulestring.toLowerCase();
  const parts =
    /^b(?<birth>\d*)\/?s(?<survival>\d*)(\/?[cg/](?<states>\d+))?(?<grid>[hv]?)$/.exec(text) ??
    /^s?(?<survival>\d*)\/b?(?<birth>\d*)(\/[cg]?(?<states>\d+))?(?<grid>[hv]?)$/.exec(text);
  if (!parts?.groups) return text;
  const { birth = "", survival = "", states = "2", grid } = parts.groups;
  return [[...birth].sort(), [...survival].sort(), states, grid].join("/");
}

/** Whether a search is worth asking the server about, as a rule of its own. */
export function isUnlistedRulestring(text: string, listed: NamedRule[]): boolean {
  const isListed = listed.some(({ name }) => isSameRule(name, text));
  return !isListed && /^(MAP\S|W\d+$|R\d+,|[BS]?\d*[\w-]*[/_]|B\d[\w-]*S|\S+History$)/i.test(text);
}

/** As its rulestring says. A MAP of 22 letters has six neighbours. */
export function isHexagonal({ name }: NamedRule): boolean {
  return /^MAP/.test(name) ? /^MAP.{22}=*$/.test(name) : /^(.*[/_].*|B.*S.*|R.*,N)H$/i.test(name);
}

/** In the order in which each group first occurs. */
export function byGroup(rules: NamedRule[]): [group: string, rules: NamedRule[]][] {
  const groups = new Set(rules.map(({ group }) => group));
  return [...groups].map((group) => [group, rules.filter((rule) => rule.group === group)]);
}

/** A whole fill would fray at a border, and what grows from a patch would run into itself. */
export function edgesForFill({ patch }: NamedRule): Edges {
  return patch ? "dead" : "wrap";
}

export function randomFill(
  rule: NamedRule,
  world: Size,
  seed = Math.floor(Math.random() * 2 ** 32),
): Figure {
  return {
    type: "scatter",
    species: 1,
    area: areaToFill(rule, world),
    percent: rule.density,
    seed,
  };
}

function areaToFill({ name, patch }: NamedRule, world: Size): Area {
  const width = Math.min(patch ?? world.width, world.width);
  const height = Math.min(patch ?? world.height, world.height);
  const x = Math.floor((world.width - width) / 2);
  // Wolfram's rules grow downwards from one row.
  if (/^W\d+$/i.test(name)) return { x, y: 0, width, height: 1 };
  return { x, y: Math.floor((world.height - height) / 2), width, height };
}
