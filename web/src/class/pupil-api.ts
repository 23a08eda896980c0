import { navigate } from "../browser/route";
import { writeStored } from "../browser/storage";
import { post, request, requestOf } from "../net/api";
import { playerSecret } from "../net/identity";
import type { Assignment, JoinClass, JoinedClass, PupilAssignment } from "../protocol/generated";
import { creationNote } from "../world/recent-worlds";

const REPLACED = "Your earlier copy has expired or was deleted, so this is a new one.";

export async function fetchAssignment(code: string): Promise<Assignment> {
  const headers = { "Lifepool-Player": playerSecret() };
  return (await request(`/classes/${encodeURIComponent(code)}`, { headers })).json();
}

/** Goes to the pupil's copy. */
export async function joinClass(code: string, who: JoinClass): Promise<void> {
  const options = post(who);
  const headers = { ...options.headers, "Lifepool-Player": playerSecret() };
  const answer = await request(`/classes/${code}/join`, { ...options, headers });
  const { world, key, replaced }: JoinedClass = await answer.json();
  writeStored(`keys/${world}`, { editor: key });
  creationNote.value = replaced ? { worldId: world, text: REPLACED } : undefined;
  navigate(`/w/${world}`);
}

export async function fetchOwnAssignment(
  worldId: string,
  signal: AbortSignal,
): Promise<PupilAssignment> {
  return (await requestOf(worldId, "/assignment", { signal })).json();
}

export async function handIn(worldId: string, note: string): Promise<PupilAssignment> {
  return (await requestOf(worldId, "/hand-in", post({ note }))).json();
}
