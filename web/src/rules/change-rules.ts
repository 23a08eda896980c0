import { fetchLibrary, fetchLibraryPattern } from "../net/patterns";
import { applyRules } from "../net/rules";
import { reachOf } from "../protocol/area";
import type { Figure, NamedRule, Size } from "../protocol/generated";
import { whyNotChangeAll } from "../world/plot-access";
import type { Session } from "../world/session";
import { randomFill } from "./named-rules";

export function whyNotChangeRules(session: Session): string | undefined {
  if (session.role.value === "viewer") return "Viewers cannot apply rules.";
  if (session.whyDenied("rules")) return "Only hosts may apply rules in this world.";
  return whyNotChangeAll(session) || undefined;
}

/** Gives the world a rule, and replaces its cells with a start that suits it. These are two edits. */
export async function startAfresh(session: Session, rule: NamedRule): Promise<void> {
  const size = session.scene.size.value;
  const start = (await pasteOfScene(rule, size)) ?? randomFill(rule, size);
  const figures: Figure[] = [{ type: "erase", area: reachOf(size), outside: false }, start];
  // If the rules are refused, the cells stay too.
  await applyRules(session.worldId, { rules: rule.name, renamings: [] });
  session.submit({ type: "draw", figures });
}

async function pasteOfScene({ scene }: NamedRule, world: Size): Promise<Figure | undefined> {
  const entry = scene && (await fetchLibrary()).find(({ id }) => id === scene);
  if (!entry) return undefined;
  const centred = (side: keyof Size) => Math.floor((world[side] - entry[side]) / 2);
  const pattern = await fetchLibraryPattern(entry.id);
  const upright = { flip: false, turns: 0, replace: false };
  return { type: "paste", pattern, at: [centred("width"), centred("height")], ...upright };
}
