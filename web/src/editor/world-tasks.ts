import { signal } from "@preact/signals";
import { download } from "../browser/download";
import { navigate } from "../browser/route";
import { deleteWorld, fetchWorldFile, forkWorld } from "../net/api";
import type { Fork } from "../protocol/generated";
import { enterWorld, forgetWorld } from "../world/recent-worlds";
import type { Session } from "../world/session";

/** What is done with a world as a whole, over HTTP. One at a time, so a double click forks once. */
export class WorldTasks {
  /** What is under way, in words. */
  readonly current = signal<string>();

  constructor(private readonly session: Session) {}

  fork(from: Fork): void {
    this.run("Making a new world", async (id) => enterWorld(await forkWorld(id, from)));
  }

  download(name: string): void {
    this.run("Downloading", async (id) => download(await fetchWorldFile(id), `${name}.lifepool`));
  }

  delete(): void {
    this.run("Deleting", async (id) => {
      await deleteWorld(id);
      forgetWorld(id);
      navigate("/");
    });
  }

  /** A failure is shown to the player. */
  run(text: string, task: (worldId: string) => Promise<void>): void {
    if (this.current.value) return;
    this.current.value = text;
    task(this.session.worldId)
      .catch((error: Error) => this.session.toasts.warn(error.message))
      .finally(() => (this.current.value = undefined));
  }
}
