import { urlOf } from "../browser/root";
import type {
  Created,
  ErrorCode,
  Fork,
  Lobby,
  NewWorld,
  Refusal,
  WorldStatus,
} from "../protocol/generated";
import { adminKey } from "./admin-key";
import { bestKey, dropKey } from "./credentials";
import { playerSecret } from "./identity";
import { Keyring } from "./keyring";

/** Its message is a sentence that can be shown. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: ErrorCode,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

type Options = Omit<RequestInit, "headers"> & { headers?: Record<string, string> };

export async function request(path: string, options: Options): Promise<Response> {
  const response = await fetch(urlOf(`/api${path}`), { cache: "no-store", ...options }).catch(
    () => {
      throw new ApiError("The server cannot be reached.");
    },
  );
  if (response.ok) return response;
  const refusal: Partial<Refusal> = await response.json().catch(() => ({}));
  const { message = `The server answered with status ${response.status}.`, error } = refusal;
  throw new ApiError(message, error, (refusal.retry_after ?? 0) * 1000);
}

/** Not `Authorization`, which a proxy may need for a password of its own. */
export function keyHeader(key: string | undefined): Record<string, string> {
  // What a header cannot hold is no key, and would make `fetch` throw.
  return key ? { "Lifepool-Key": key.replace(/[^ -~]/g, "?") } : {};
}

/** A request by this player, with the best key that the server still knows. */
export async function requestWithKey(
  path: string,
  options: Options,
  worldId?: string,
): Promise<Response> {
  const key = bestKey(worldId);
  const headers = {
    ...options.headers,
    ...keyHeader(key),
    "Lifepool-Player": playerSecret(worldId),
  };
  try {
    return await request(path, { ...options, headers });
  } catch (error) {
    // A good key can read, but may be refused a write that takes the admin's, such as a fork.
    const wouldDoIfGood = options.method === undefined || key === adminKey();
    if (!key || !wouldDoIfGood || (error as ApiError).code !== "unauthorized") throw error;
    dropKey(key, worldId);
    return requestWithKey(path, options, worldId);
  }
}

/** A request about one world. */
export function requestOf(id: string, path: string, options: Options = {}): Promise<Response> {
  return requestWithKey(`/worlds/${id}${path}`, options, id);
}

export function post(json: object): Options {
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(json) };
}

export function queryOf(fields: object): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Which part of a list of worlds is wanted. */
export interface WorldsQuery {
  search?: string;
  after?: string;
  limit: number;
}

export async function fetchLobbyPage(query: WorldsQuery, signal?: AbortSignal): Promise<Lobby> {
  return (await request(`/worlds?${queryOf(query)}`, { signal })).json();
}

/** For what the server offers and allows. It lists only the first world. */
export function fetchLobby(signal?: AbortSignal): Promise<Lobby> {
  return fetchLobbyPage({ limit: 1 }, signal);
}

/** Does not wake a world that sleeps. */
export async function fetchWorldStatus(id: string, signal: AbortSignal): Promise<WorldStatus> {
  return (await requestOf(id, "?peek=true", { signal })).json();
}

/** A save or a snapshot, as the API's paths name it. */
export type KeptState = `/${"saves" | "snapshots"}/${number}`;

/** A picture of a world as it is, or as it was kept. */
export async function fetchThumbnail(
  id: string,
  kept: KeptState | undefined,
  signal: AbortSignal,
): Promise<Blob> {
  const path = `${kept ?? ""}/thumbnail.png`;
  const cache = kept ? "default" : "no-store";
  return (await requestOf(id, path, { signal, cache })).blob();
}

export async function fetchWorldFile(id: string): Promise<Blob> {
  return (await requestOf(id, "/file")).blob();
}

// The API lists a new world unless it is told not to. The page does so only if its host says so.

export async function createWorld(world: NewWorld): Promise<Created> {
  return (await requestWithKey("/worlds", post({ unlisted: true, ...world }))).json();
}

export async function uploadWorld(file: Blob): Promise<Created> {
  return (
    await requestWithKey("/worlds/upload?unlisted=true", { method: "POST", body: file })
  ).json();
}

export async function forkWorld(id: string, fork: Fork): Promise<Created> {
  return (await requestOf(id, "/fork", post({ unlisted: true, ...fork }))).json();
}

export async function deleteWorld(id: string): Promise<void> {
  const { seat, host } = new Keyring(id).held;
  // The key of a seat goes first, but deleting takes the host's.
  if (seat)
    await request(`/worlds/${id}`, { method: "DELETE", headers: keyHeader(adminKey() ?? host) });
  else await requestOf(id, "", { method: "DELETE" });
}

export function socketUrl(id: string): string {
  return urlOf(`/api/worlds/${id}/ws`).replace(/^http/, "ws");
}
