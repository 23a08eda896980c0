import { signal } from "@preact/signals";
import { createWorld, uploadWorld } from "../net/api";
import { Keyring } from "../net/keyring";
import {
  fetchLibraryPattern,
  type PatternFile,
  readStamp,
  replaceCells,
  worldForPattern,
} from "../net/patterns";
import { anchorOffset } from "../protocol/anchor";
import type { LibraryEntry, NewWorld, Size } from "../protocol/generated";
import { type RuleFile, ruleFileNamed, sortFiles } from "../rules/rule-file";
import { enterWorld } from "../world/recent-worlds";
import type { Session } from "../world/session";
import type { Floating, FloatingPattern } from "./floating";
import type { WorldTasks } from "./world-tasks";

/** A pattern that does not suit this world, while the player decides what to do with it. */
export interface MismatchedPattern extends FloatingPattern {
  file: PatternFile;
  /** Why the rule file that was given for it did not do. */
  complaint?: string;
}

/** Brings patterns and rule files in, from wherever they come, and gets the patterns floating. */
export class Importer {
  readonly mismatch = signal<MismatchedPattern>();
  /** One that came without a pattern, while the player decides what to do with it. */
  readonly ruleFile = signal<RuleFile>();

  constructor(
    private readonly session: Session,
    private readonly tasks: WorldTasks,
    private readonly floating: Floating,
    private readonly onRead: () => void,
  ) {}

  take(file: PatternFile, { repeats = false } = {}): void {
    this.takeFiles([file], repeats);
  }

  /** A world, a pattern, a rule file, or a pattern with the rule files that it may need. */
  takeFiles(files: PatternFile[], repeats = false): void {
    const { tasks } = this;
    const [file] = files;
    if (file instanceof File && /\.lifepool(\.json|\.txt)?$/i.test(file.name)) {
      tasks.run("Uploading the world", async () => enterWorld(await uploadWorld(file)));
      return;
    }
    tasks.run("Reading the pattern", async () => {
      const waiting = this.mismatch.value;
      if (waiting?.stamp.missing_rule) return this.supply(waiting, files);
      const { rules, other } = await sortFiles(files);
      if (other !== undefined) return this.read(other, repeats, rules);
      this.beforeShowing();
      this.ruleFile.value = rules[0];
    });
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

  openInNewWorld(file: PatternFile, settings: NewWorld): void {
    this.mismatch.value = undefined;
    this.tasks.run("Making a new world", async () => {
      const created = await createWorld({
        ...worldForPattern(settings, file),
        access: this.session.world.value?.access,
      });
      new Keyring(created.id).keep(created.keys);
      await replaceCells(created.id, file);
      enterWorld(created);
    });
  }

  /** Goes on with a pattern that waits for its rule file. */
  private async supply(waiting: MismatchedPattern, files: PatternFile[]): Promise<void> {
    const name = waiting.stamp.missing_rule;
    try {
      const { rules } = await sortFiles(files);
      if (ruleFileNamed(name, rules)) return await this.read(waiting.file, waiting.repeats, rules);
      const given = rules[0] ? `That is ${rules[0].name}.rule` : "That is not a rule file";
      throw new Error(`${given}. The pattern needs ${name}.rule.`);
    } catch (error) {
      if (this.mismatch.value !== waiting) return;
      this.mismatch.value = { ...waiting, complaint: (error as Error).message };
    }
  }

  private async read(file: PatternFile, repeats = false, rules: RuleFile[] = []): Promise<void> {
    const stamp = await readStamp(this.session.worldId, file);
    const rule = ruleFileNamed(stamp.missing_rule, rules);
    const name = file instanceof File ? file.name : "";
    if (rule) return this.read(new File([file, "\n", rule.text], name), repeats);
    this.beforeShowing();
    const hasChoice = stamp.missing_rule || stamp.new_world_with_marks;
    if (stamp.pastable && !stamp.warning && !stamp.too_big && !hasChoice) {
      this.floating.hold({ stamp, repeats, file });
    } else {
      this.mismatch.value = { stamp, repeats, file };
    }
  }

  private beforeShowing(): void {
    this.session.rewind.goTo();
    this.mismatch.value = undefined;
    this.ruleFile.value = undefined;
    this.onRead();
  }
}
