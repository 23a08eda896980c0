import { signal } from "@preact/signals";
import { createWorld, fetchLobby, uploadWorld } from "../net/api";
import { Keyring } from "../net/keyring";
import { fetchLibraryPattern, type PatternFile, readStamp, replaceCells } from "../net/patterns";
import { fitsIn } from "../protocol/area";
import { type LibraryEntry, MAX_WORLD_NAME, type Size } from "../protocol/generated";
import { enterWorld } from "../world/known-worlds";
import type { Editor } from "./editor";
import type { FloatingPattern } from "./floating";

/** A pattern that does not suit this world, while the player decides what to do with it. */
export interface Misfit extends FloatingPattern {
  file: PatternFile;
  /** The longest side that this server gives a world. */
  maxSide: number;
}

const SMALLEST_NEW_WORLD: Size = { width: 192, height: 108 };
const LEAST_MARGIN = 16;

/** A world that leaves a pattern some room to move, and is no smaller than `least`. */
export function roomFor(pattern: Size, least: Size, maxSide: number): Size {
  const side = (length: number, least: number) => {
    const margin = Math.max(Math.ceil(length / 4), LEAST_MARGIN);
    return Math.min(Math.max(length + 2 * margin, least), maxSide);
  };
  return { width: side(pattern.width, least.width), height: side(pattern.height, least.height) };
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

  openInNewWorld({ stamp, file, maxSide }: Misfit): void {
    this.misfit.value = undefined;
    this.editor.errands.run("Making a new world", async () => {
      const created = await createWorld({
        name: stamp.name ? [...stamp.name].slice(0, MAX_WORLD_NAME).join("") : undefined,
        rules: stamp.rules ?? undefined,
        access: this.editor.session.world.value?.access,
        paused: true,
        ...roomFor(stamp.ghost.area, SMALLEST_NEW_WORLD, maxSide),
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
    if (stamp.pastable && !stamp.warning && fitsIn(stamp.ghost.area, session.scene.size.value)) {
      floating.hold({ stamp, repeats });
    } else {
      this.misfit.value = { stamp, repeats, file, maxSide: (await fetchLobby()).max_side };
    }
  }
}
