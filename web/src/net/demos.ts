import type { Demo } from "../protocol/generated";
import { requestOf } from "./api";

/** Of one revision of rules, by species. */
let kept = { revision: "", demos: new Map<number, Promise<Demo>>() };

/** Each is asked for once, unless that fails. */
export function fetchDemo(worldId: string, revision: string, species: number): Promise<Demo> {
  if (kept.revision !== revision) kept = { revision, demos: new Map() };
  const { demos } = kept;
  const demo =
    demos.get(species) ??
    requestOf(worldId, `/rules/demo?species=${species}`).then((answer) => answer.json());
  demos.set(species, demo);
  demo.catch(() => demos.delete(species));
  return demo;
}
