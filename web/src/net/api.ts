import type {
  Created,
  ErrorCode,
  Fork,
  Lobby,
  NewWorld,
  Refusal,
  SaveId,
  WorldStatus,
} from "../protocol/generated";
import { Keyring } from "./keyring";

/** Its message is a sentence that can be shown. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: ErrorCode,
  ) {
    super(message);
  }
}

type Options = Omit<RequestInit, "headers"> & { headers?: Record<string, string> };

export async function request(path: string, options: Options): Promise<Response> {
  const response = await fetch(`/api${path}`, { cache: "no-store", ...options }).catch(() => {
    throw new ApiError("The server cannot be reached.");
  });
  if (response.ok) return response;
  const { message, error }: Partial<Refusal> = await response.json().catch(() => ({}));
  throw new ApiError(message ?? `The server answered with status ${response.status}.`, error);
}

/** A request about one world, with the best key that this browser has for it. */
export function requestOf(id: string, path: string, options: Options = {}): Promise<Response> {
  const key = new Keyring(id).best;
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  return request(`/worlds/${id}${path}`, { ...options, headers });
}

function post(json: object): Options {
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(json) };
}

export async function fetchLobby(signal?: AbortSignal): Promise<Lobby> {
  return (await request("/worlds", { signal })).json();
}

/** Does not wake a world that sleeps. */
export async function peekAtWorld(id: string, signal: AbortSignal): Promise<WorldStatus> {
  return (await requestOf(id, "?peek=true", { signal })).json();
}

/** A picture of a world, or of one of its saves. */
export async function fetchThumbnail(
  id: string,
  save: SaveId | undefined,
  signal: AbortSignal,
): Promise<ImageBitmap> {
  const path = save === undefined ? "/thumbnail.png" : `/saves/${save}/thumbnail.png`;
  return createImageBitmap(await (await requestOf(id, path, { signal })).blob());
}

export async function fetchWorldFile(id: string): Promise<Blob> {
  return (await requestOf(id, "/file")).blob();
}

export async function createWorld(world: NewWorld): Promise<Created> {
  return (await request("/worlds", post(world))).json();
}

export async function uploadWorld(file: Blob): Promise<Created> {
  return (await request("/worlds/upload", { method: "POST", body: file })).json();
}

export async function forkWorld(id: string, fork: Fork): Promise<Created> {
  return (await requestOf(id, "/fork", post(fork))).json();
}

export async function deleteWorld(id: string): Promise<void> {
  await requestOf(id, "", { method: "DELETE" });
}

export function socketUrl(id: string): string {
  return `${location.origin.replace(/^http/, "ws")}/api/worlds/${id}/ws`;
}
