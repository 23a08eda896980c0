import { signal } from "@preact/signals";
import { createWorld, uploadWorld } from "../net/api";
import { Keyring } from "../net/keyring";
import { fetchLibraryPattern, type PatternFile, readStamp, replaceCells } from "../net/patterns";
import type { LibraryEntry, NewWorld, Size } from "../protocol/generated";
import { enterWorld } from "../world/known-worlds";
import type { Editor } from "./editor";
import type { FloatingPattern } from "./floating";

/** A pattern that does not suit this world, while the player decides what to do with it. */
export interface Misfit extends FloatingPattern {
  file: PatternFile;
}

/** Brings patterns in, from wherever they come, and gets them floating. */
export class Importer {
  readonly misfit = signal<Misfit>();

  constructor(private readonly editor: Editor) {}

  take(file: PatternFile, { repeats = false } = {}): void {
    const { errands } = this.editor;
    if (file instanceof File && file.name.endsWith(".lifepool")) {
      errands.run("Uploading the world", async () => enterWorld(await uploadWorld(file)));
    } else {
      errands.run("Reading the pattern", () => this.read(file, repeats));
    }
  }

  takeFromLibrary({ id, scene }: LibraryEntry): void {
    this.editor.errands.run("Reading the pattern", async () =>
      this.read(await fetchLibraryPattern(id), !scene),
    );
  }

  /** The size is for a resize that comes first. */
  accept(misfit: Misfit, size?: Size): void {
    const { session, floating } = this.editor;
    if (size) session.submit({ type: "resize", ...size, anchor: "center" });
    this.misfit.value = undefined;
    floating.hold(misfit);
    if (size) floating.moveTo([size.width / 2, size.height / 2]);
  }

  openInNewWorld({ file }: Misfit, wish: NewWorld): void {
    this.misfit.value = undefined;
    this.editor.errands.run("Making a new world", async () => {
      const created = await createWorld({
        ...wish,
        access: this.editor.session.world.value?.access,
      });
      new Keyring(created.id).keep(created.keys);
      await replaceCells(created.id, file);
      enterWorld(created);
    });
  }

  private async read(file: PatternFile, repeats: boolean): Promise<void> {
    const { session, floating, dialog } = this.editor;
    const stamp = await readStamp(session.worldId, file);
    session.rewind.goTo();
    this.editor.closeDrawer();
    dialog.value = undefined;
    if (stamp.pastable && !stamp.warning && !stamp.too_big) {
      floating.hold({ stamp, repeats });
    } else {
      this.misfit.value = { stamp, repeats, file };
    }
  }
}
