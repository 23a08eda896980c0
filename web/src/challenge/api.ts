// What the page asks of the server about challenges.

import { adminKey } from "../net/admin-key";
import { keyHeader, post, request, requestOf } from "../net/api";
import { playerSecret } from "../net/identity";
import type { Campaign, Challenge, ChallengeRecord, Created } from "../protocol/generated";

/** With the admin's key, as a server may let nobody else make worlds. */
async function create(path: string, options: Parameters<typeof request>[1]): Promise<Created> {
  const who = { ...keyHeader(adminKey()), "Lifepool-Player": playerSecret() };
  return (await request(path, { ...options, headers: { ...options.headers, ...who } })).json();
}

export async function fetchCampaign(signal?: AbortSignal): Promise<Campaign> {
  return (await request("/challenges", { signal })).json();
}

export async function fetchChallengePicture(id: string, signal: AbortSignal): Promise<Blob> {
  return (await request(`/challenges/${id}/thumbnail.png`, { signal, cache: "default" })).blob();
}

export function playChallenge(id: string, solution?: string): Promise<Created> {
  return create(`/challenges/${id}/play`, post({ solution }));
}

export function uploadChallenge(file: Blob): Promise<Created> {
  return create("/challenges", { method: "POST", body: file });
}

export async function makeChallenge(worldId: string, challenge: Challenge): Promise<Created> {
  return (await requestOf(worldId, "/challenge", post(challenge))).json();
}

export async function fetchChallengeFile(worldId: string): Promise<Blob> {
  return (await requestOf(worldId, "/challenge")).blob();
}

/** As RLE of the world's size. */
export async function fetchPlaced(worldId: string): Promise<string> {
  return (await requestOf(worldId, "/solution")).text();
}

export async function enterForRecord(worldId: string): Promise<ChallengeRecord> {
  return (await requestOf(worldId, "/record", { method: "POST" })).json();
}
