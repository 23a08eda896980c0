// What hosts and admins ask of the server.

import type { Keys, Measure, Overview, People, Person, Role } from "../protocol/generated";
import { adminKey } from "./admin-key";
import { bearer, post, request, requestOf } from "./api";
import { Keyring } from "./keyring";

export async function fetchKeys(id: string, signal: AbortSignal): Promise<Keys> {
  return kept(id, await (await requestOf(id, "/keys", { signal })).json());
}

export async function renewKey(id: string, role: Role): Promise<Keys> {
  return kept(id, await (await requestOf(id, `/keys/${role}`, { method: "POST" })).json());
}

function kept(id: string, keys: Keys): Keys {
  const keyring = new Keyring(id);
  // An admin who signs out should not stay the host of each world that they looked at.
  if (!adminKey() || keyring.held.host) keyring.keep(keys);
  return keys;
}

export async function fetchPeople(id: string, signal: AbortSignal): Promise<Person[]> {
  const { people }: People = await (await requestOf(id, "/people", { signal })).json();
  return people;
}

/** Over HTTP it goes ahead of whatever a vandal has queued. */
export async function moderate(id: string, person: Person, measure: Measure): Promise<void> {
  await requestOf(id, "/intents", post({ type: "moderate", person: person.id, measure }));
}

export async function fetchOverview(key: string, signal?: AbortSignal): Promise<Overview> {
  return (await request("/admin", { headers: bearer(key), signal })).json();
}
