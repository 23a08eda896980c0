import { createWorld, deleteWorld } from "../net/api";
import { postIntent } from "../net/hosting";
import { Keyring } from "../net/keyring";
import { readStamp, replaceCells, worldForPattern } from "../net/patterns";
import type { Created, NamedRule, NewWorld, Size } from "../protocol/generated";
import { randomFill } from "./named-rules";
import type { RuleFile } from "./rule-file";

/** The rules of a pattern that names none. */
const LIFE = "B3/S23";

/** Makes a world, and fills it at random in the way that suits `rule`. */
export async function createFilledWorld(world: NewWorld & Size, rule: NamedRule): Promise<Created> {
  const created = await createWorldAsHost(world);
  const figures = [randomFill(rule, world)];
  try {
    await postIntent(created.id, { type: "draw", figures });
    return created;
  } catch (error) {
    // The world exists, and another try would make a second one.
    return { ...created, note: `The world could not be filled. ${(error as Error).message}` };
  }
}

/** Makes the world that suits a pattern, and its rule file if it has one. */
export async function createWorldOfPattern(pattern: Blob, rule?: RuleFile): Promise<Created> {
  // Only a world can read a pattern.
  const reader = await createWorldAsHost({ rules: rule?.text ?? LIFE, paused: true });
  const stamp = await readStamp(reader.id, pattern).finally(() => discard(reader.id));
  const { missing_rule: missing, new_world: bounded, endless_world: endless } = stamp;
  if (missing) {
    const advice = rule ? `, not ${rule.name}.rule.` : ". Drop both files together.";
    throw new Error(`The pattern needs ${missing}.rule${advice}`);
  }
  const settings = rule ? (bounded ?? endless) : (endless ?? bounded);
  if (!settings) throw new Error("The pattern is too large for any world on this server.");
  const created = await createWorldAsHost({
    ...worldForPattern(settings, pattern),
    rules: rule?.text ?? settings.rules,
  });
  await replaceCells(created.id, pattern).catch(async (error) => {
    await discard(created.id);
    throw error;
  });
  return created;
}

async function createWorldAsHost(world: NewWorld): Promise<Created> {
  const created = await createWorld(world);
  new Keyring(created.id).keep(created.keys);
  return created;
}

async function discard(worldId: string): Promise<void> {
  await deleteWorld(worldId).catch(() => {});
  new Keyring(worldId).discard();
}
