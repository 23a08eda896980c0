import type { Created, Lobby, NewWorld, Refusal } from "../protocol/generated";

/** Fails with a sentence that can be shown. */
async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api/worlds${path}`, { cache: "no-store", ...init }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal: Partial<Refusal> = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server answered with status ${response.status}.`);
}

export async function fetchLobby(signal: AbortSignal): Promise<Lobby> {
  return (await request("", { signal })).json();
}

export async function fetchThumbnail(id: string, signal: AbortSignal): Promise<ImageBitmap> {
  const response = await request(`/${id}/thumbnail.png`, { signal });
  return createImageBitmap(await response.blob());
}

export async function createWorld(world: NewWorld): Promise<Created> {
  const headers = { "Content-Type": "application/json" };
  return (await request("", { method: "POST", headers, body: JSON.stringify(world) })).json();
}

export function socketUrl(id: string): string {
  return `${location.origin.replace(/^http/, "ws")}/api/worlds/${id}/ws`;
}
