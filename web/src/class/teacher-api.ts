import { navigate } from "../browser/route";
import { keyHeader, post, request, requestOf } from "../net/api";
import { Keyring } from "../net/keyring";
import type {
  ClassResults,
  CreatedClass,
  Keys,
  NewAssignment,
  PupilResult,
} from "../protocol/generated";
import { forgetWorld } from "../world/recent-worlds";
import { teachPath } from "./codes";
import { forgetClass } from "./own-classes";

/** Goes to the teacher's page, which stores the key. */
export async function makeAssignment(worldId: string, words: NewAssignment): Promise<void> {
  const answer = await requestOf(worldId, "/assignment", post(words));
  const { code, key }: CreatedClass = await answer.json();
  navigate(`${teachPath(code)}#key=${key}`);
}

export function openAsHost(worldId: string, keys: Keys): void {
  const keyring = new Keyring(worldId);
  keyring.keep(keys);
  // The teacher's link leads to this one.
  keyring.markHostLinkKept();
  navigate(`/w/${worldId}`);
}

export async function fetchCopyPicture(id: string, keys: Keys): Promise<Blob> {
  const headers = keyHeader(keys.host);
  return (await request(`/worlds/${id}/thumbnail.png`, { headers })).blob();
}

/** What the holder of a teacher's key may ask. */
export class TeacherApi {
  constructor(
    readonly code: string,
    readonly key: string | undefined,
  ) {}

  async results(signal?: AbortSignal): Promise<ClassResults> {
    return (await this.ask("/pupils", { signal })).json();
  }

  async resultsFile(): Promise<Blob> {
    return (await this.ask("/results.csv")).blob();
  }

  async setFrozen(frozen: boolean): Promise<void> {
    await this.ask("/freeze", post({ frozen }));
  }

  async removePupil({ pupil, world }: PupilResult): Promise<void> {
    await this.ask(`/pupils/${pupil.id}`, { method: "DELETE" });
    if (world) forgetWorld(world.id);
  }

  async deleteClass(pupils: PupilResult[]): Promise<void> {
    await this.ask("", { method: "DELETE" });
    for (const { world } of pupils) if (world) forgetWorld(world.id);
    forgetClass(this.code);
  }

  private ask(path: string, options: Parameters<typeof request>[1] = {}): Promise<Response> {
    const headers = { ...options.headers, ...keyHeader(this.key) };
    return request(`/classes/${encodeURIComponent(this.code)}${path}`, { ...options, headers });
  }
}
