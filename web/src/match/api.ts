import { urlOf } from "../browser/root";
import { navigate } from "../browser/route";
import { post, request, requestOf, requestWithKey } from "../net/api";
import { Keyring } from "../net/keyring";
import type { Arena, Arenas, Created, Ghost, LookAhead, NewMatch } from "../protocol/generated";

export async function fetchArenas(signal: AbortSignal): Promise<Arena[]> {
  const { arenas }: Arenas = await (await request("/arenas", { signal })).json();
  return arenas;
}

export function arenaPictureUrl(id: string): string {
  return urlOf(`/api/arenas/${id}/thumbnail.png`);
}

/** Makes a match, and goes to its first seat. */
export async function startMatch(match: NewMatch): Promise<void> {
  const created: Created = await (await requestWithKey("/matches", post(match))).json();
  const [seat, invitation] = created.seats ?? [];
  const keyring = new Keyring(created.id);
  keyring.keep(created.keys);
  keyring.keepSeats({ seat, invitation });
  navigate(`/w/${created.id}`);
}

export async function fetchLookAhead(worldId: string, signal: AbortSignal): Promise<Ghost[]> {
  const { frames }: LookAhead = await (await requestOf(worldId, "/look-ahead", { signal })).json();
  return frames;
}
