// What hosts and admins ask of the server.

import type {
  Created,
  Intent,
  Keys,
  Overview,
  People,
  Person,
  Role,
  Snapshot,
  Snapshots,
} from "../protocol/generated";
import { adminKey } from "./admin-key";
import { keyHeader, post, queryOf, request, requestOf, type WorldsQuery } from "./api";
import { signInAdmin } from "./credentials";
import { Keyring } from "./keyring";

export async function fetchKeys(id: string, signal: AbortSignal): Promise<Keys> {
  const keyring = new Keyring(id);
  const { host } = keyring.held;
  const keys: Keys = await (await requestOf(id, "/keys", { signal })).json();
  // An admin should not stay the host of each world that they looked at. And another tab may have
  // renewed the key meanwhile, whose new one must not be lost.
  if (host && host === keyring.held.host) keyring.keep(keys);
  return keys;
}

export async function renewKey(id: string, role: Role): Promise<Keys> {
  const keyring = new Keyring(id);
  const isOwn = !adminKey() || keyring.held.host;
  const keys: Keys = await (await requestOf(id, `/keys/${role}`, { method: "POST" })).json();
  if (isOwn) keyring.keep(keys);
  return keys;
}

/** A link that made this browser host may have held the admin key, which is then kept as that. */
export async function checkHostKey({ worldId, held }: Keyring): Promise<void> {
  if (!held.host || held.editor) return;
  const response = await request(`/worlds/${worldId}/keys`, { headers: keyHeader(held.host) });
  const { host }: Keys = await response.json();
  if (host !== held.host) signInAdmin(held.host);
}

export async function fetchPeople(id: string, signal: AbortSignal): Promise<Person[]> {
  const { people }: People = await (await requestOf(id, "/people", { signal })).json();
  return people;
}

/** Oldest first. */
export async function fetchSnapshots(id: string, signal: AbortSignal): Promise<Snapshot[]> {
  const { snapshots }: Snapshots = await (await requestOf(id, "/snapshots", { signal })).json();
  return snapshots;
}

/** Needs no socket, and a host's measures go ahead of whatever a vandal has queued. */
export async function postIntent(id: string, intent: Intent): Promise<void> {
  await requestOf(id, "/intents", post(intent));
}

/** Makes a new world of what is intact in a damaged one. */
export async function recoverWorld(id: string): Promise<Created> {
  return (await requestOf(id, "/recover", { method: "POST" })).json();
}

export async function fetchOverview(
  key: string | undefined,
  query: WorldsQuery,
  signal?: AbortSignal,
): Promise<Overview> {
  return (await request(`/admin?${queryOf(query)}`, { headers: keyHeader(key), signal })).json();
}
