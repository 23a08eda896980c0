import { createWorld, deleteWorld, post, requestOf } from "../net/api";
import { Keyring } from "../net/keyring";
import { readStamp, replaceCells } from "../net/patterns";
import type { Created, Intent, NamedRule, NewWorld, Size } from "../protocol/generated";
import { randomFill } from "./named-rules";
import type { RuleFile } from "./rule-file";

/** Makes a world, and fills it at random in the way that suits `rule`. */
export async function createFilledWorld(world: NewWorld & Size, rule: NamedRule): Promise<Created> {
  const created = await createWorld(world);
  new Keyring(created.id).keep(created.keys);
  const figures = [randomFill(rule, world)];
  try {
    await submit(created.id, { type: "draw", figures });
    return created;
  } catch (error) {
    // The world exists, and another try would make a second one.
    return { ...created, note: `The world could not be filled. ${(error as Error).message}` };
  }
}

/** Makes the world that suits a pattern and its rule file. Only a world can read a pattern. */
export async function createWorldOfPattern(pattern: Blob, rule: RuleFile): Promise<Created> {
  const created = await createWorld({ rules: rule.text });
  const { id, keys } = created;
  new Keyring(id).keep(keys);
  try {
    const stamp = await readStamp(id, pattern);
    const missing = stamp.missing_rule;
    if (missing) throw new Error(`The pattern needs ${missing}.rule, not ${rule.name}.rule.`);
    const { name, width, height, edges, shift } = stamp.new_world ?? stamp.endless_world ?? {};
    if (width && height) await submit(id, { type: "resize", width, height, anchor: "center" });
    await submit(id, { type: "configure", name, edges, shift });
    await replaceCells(id, pattern);
    return created;
  } catch (error) {
    await deleteWorld(id).catch(() => {});
    new Keyring(id).discard();
    throw error;
  }
}

async function submit(worldId: string, intent: Intent): Promise<void> {
  await requestOf(worldId, "/intents", post(intent));
}
