import { signal } from "@preact/signals";
import { createWorld, uploadWorld } from "../net/api";
import { Keyring } from "../net/keyring";
import { fetchLibraryPattern, type PatternFile, readStamp, replaceCells } from "../net/patterns";
import { anchorOffset } from "../protocol/anchor";
import type { LibraryEntry, NewWorld, Size } from "../protocol/generated";
import { enterWorld } from "../world/recent-worlds";
import type { Session } from "../world/session";
import type { Floating, FloatingPattern } from "./floating";
import type { WorldTasks } from "./world-tasks";

/** A pattern that does not suit this world, while the player decides what to do with it. */
export interface MismatchedPattern extends FloatingPattern {
  file: PatternFile;
}

/** Brings patterns in, from wherever they come, and gets them floating. */
export class Importer {
  readonly mismatch = signal<MismatchedPattern>();

  constructor(
    private readonly session: Session,
    private readonly tasks: WorldTasks,
    private readonly floating: Floating,
    private readonly onRead: () => void,
  ) {}

  take(file: PatternFile, { repeats = false } = {}): void {
    const { tasks } = this;
    if (file instanceof File && /\.lifepool(\.json|\.txt)?$/i.test(file.name)) {
      tasks.run("Uploading the world", async () => enterWorld(await uploadWorld(file)));
    } else {
      tasks.run("Reading the pattern", () => this.read(file, repeats));
    }
  }

  takeFromLibrary({ id, scene }: LibraryEntry): void {
    this.tasks.run("Reading the pattern", async () =>
      this.read(await fetchLibraryPattern(id), !scene),
    );
  }

  /** The size is for a resize that comes first. */
  accept(mismatch: MismatchedPattern, size?: Size): void {
    const { session, floating } = this;
    if (size) session.submit({ type: "resize", ...size, anchor: "center" });
    this.mismatch.value = undefined;
    floating.hold(mismatch);
    if (!size) return;
    // It moves with the cells when the resize comes, and so ends up in the middle.
    const [across, down] = anchorOffset("center", session.scene.size.value, size);
    floating.moveTo([size.width / 2 - across, size.height / 2 - down]);
  }

  openInNewWorld({ file }: MismatchedPattern, settings: NewWorld): void {
    this.mismatch.value = undefined;
    this.tasks.run("Making a new world", async () => {
      const created = await createWorld({
        ...settings,
        access: this.session.world.value?.access,
      });
      new Keyring(created.id).keep(created.keys);
      await replaceCells(created.id, file);
      enterWorld(created);
    });
  }

  private async read(file: PatternFile, repeats: boolean): Promise<void> {
    const { session, floating } = this;
    const stamp = await readStamp(session.worldId, file);
    session.rewind.goTo();
    this.onRead();
    if (stamp.pastable && !stamp.warning && !stamp.too_big) {
      floating.hold({ stamp, repeats });
    } else {
      this.mismatch.value = { stamp, repeats, file };
    }
  }
}
