import { batch, computed, signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { ApiError } from "../net/api";
import { applyRules } from "../net/rules";
import type { RuleBook } from "../protocol/generated";
import type { Session } from "../world/session";
import {
  type CheckedDraft,
  checkDraft,
  fetchOwnRules,
  type RuleDraft,
  type Ruleset,
  rulesetIn,
  textOf,
} from "./rule-draft";
import { remove, rename } from "./ruleset-edits";
import { mapSpecies, renamingsIn } from "./species-mapping";

const CHECK_AFTER_MS = 250;
const RETRY_MS = 2000;
const MOST_UNDOS = 100;

/** One player's draft of a world's rules. It outlives the dialog that shows it. */
export class RuleEditorModel {
  /** The world's rules that the draft began from. */
  readonly base;
  readonly draft;
  /** The latest answer, which may be on an earlier draft. */
  readonly checked;
  readonly earlier = signal<RuleDraft[]>([]);
  /** The number of the species on show. */
  readonly chosen = signal(1);
  readonly failure = signal("");
  /** What the last change did that does not meet the eye. */
  readonly remark = signal("");
  readonly isApplying = signal(false);
  private lastTopic?: string;

  /** The report on the draft as it is now. */
  readonly report = computed(() => {
    const { draft, report } = this.checked.value;
    return draft === this.draft.value ? report : undefined;
  });

  /** The latest that the server found. They stay while it checks again, so that nothing jumps. */
  readonly findings = computed(() => {
    const { error, warnings } = this.checked.value.report;
    return error ? [error, ...warnings] : warnings;
  });

  readonly ruleset = computed<Ruleset>(() => {
    const draft = this.draft.value;
    const { draft: lastChecked, report } = this.checked.value;
    if (textOf(draft) === undefined) return draft.ruleset;
    return (textOf(lastChecked) !== undefined && rulesetIn(report)) || draft.ruleset;
  });

  readonly isChanged = computed(() => {
    const { ruleset, mapping, toml, preset } = this.draft.value;
    const base = this.base.value;
    if (renamingsIn(mapping).length > 0) return true;
    if (toml !== undefined) return toml !== base.report.toml;
    if (preset !== undefined) return this.report.value?.toml !== base.report.toml;
    return JSON.stringify(ruleset) !== JSON.stringify(base.draft.ruleset);
  });

  private readonly isBehind = computed(
    () =>
      !this.isApplying.value &&
      this.session.world.value?.rules_revision !== this.base.value.report.revision,
  );

  /** Somebody changed the world's rules under a draft that has changes of its own. */
  readonly isInConflict = computed(() => this.isBehind.value && this.isChanged.value);

  constructor(
    readonly session: Session,
    own: CheckedDraft,
  ) {
    this.base = signal(own);
    this.draft = signal(own.draft);
    this.checked = signal(own);
  }

  /** Keeps the draft checked, and an unchanged one in step with the world. */
  start(stop: AbortSignal): void {
    const revision = computed(() => this.session.world.value?.rules_revision);
    const wantsTheirs = computed(() => this.isBehind.value && !this.isChanged.value);
    effectUntil(stop, () => {
      const isChecked = this.checked.value.draft === this.draft.value;
      if (!isChecked) return this.attempt(CHECK_AFTER_MS, () => this.check());
    });
    effectUntil(stop, () => {
      if (revision.value && wantsTheirs.value) return this.attempt(0, () => this.follow());
    });
  }

  /** Changes in a row with the same `topic`, such as the letters of a name, are one undo. */
  edit(ruleset: RuleBook, topic?: string): void {
    this.change({ ruleset, mapping: this.mapping }, topic);
  }

  rename(from: string, to: string, topic: string): void {
    const mapping = this.mapping.map((link) => (link.to === from ? { ...link, to } : link));
    this.change({ ruleset: rename(this.ruleset.value, from, to), mapping }, topic);
  }

  remove(name: string): void {
    const { ruleset, summary } = remove(this.ruleset.value, name);
    this.change({ ruleset, mapping: this.mapping.filter(({ to }) => to !== name) });
    this.remark.value = summary;
  }

  write(toml: string, topic?: string): void {
    this.change({ ruleset: this.ruleset.value, mapping: this.draft.value.mapping, toml }, topic);
  }

  startFrom(preset: string): void {
    this.change({ ruleset: this.ruleset.value, mapping: [], preset });
  }

  undo(): void {
    const draft = this.earlier.value.at(-1);
    if (!draft) return;
    this.earlier.value = this.earlier.value.slice(0, -1);
    this.show(draft);
  }

  discard(): void {
    this.change(this.base.value.draft);
  }

  loadTheirs(): Promise<void> {
    return this.reporting(async () => this.reset(await fetchOwnRules(this.session.worldId)));
  }

  /** From now on the draft is meant to replace the rules that the world has now. */
  keepMine(): Promise<void> {
    return this.reporting(async () => {
      const own = await fetchOwnRules(this.session.worldId);
      const mapping = mapSpecies(own.draft.ruleset, this.ruleset.value, this.draft.value.mapping);
      batch(() => {
        this.base.value = own;
        this.earlier.value = [];
        this.show({ ...this.draft.value, mapping });
      });
    });
  }

  /** Asks afresh, as the cells that would be lost come and go. */
  async check(): Promise<CheckedDraft> {
    const draft = this.draft.value;
    const base = this.base.value;
    const checked =
      draft === base.draft
        ? base
        : await checkDraft(this.session.worldId, draft, base.draft.ruleset);
    if (draft === this.draft.value) this.checked.value = checked;
    return checked;
  }

  /** Throws if the server refuses. */
  async apply({ draft, report, renamings }: CheckedDraft): Promise<void> {
    const { worldId } = this.session;
    const rules = draft.preset ?? report.toml;
    this.isApplying.value = true;
    try {
      await applyRules(worldId, { rules, renamings, base: this.base.value.report.revision });
      // Should this fail, the draft is an unchanged one, and so follows the world later.
      this.reset(await fetchOwnRules(worldId).catch(() => this.base.value));
    } finally {
      this.isApplying.value = false;
    }
  }

  /** Runs something that the player asked for, and shows why if it fails. */
  async reporting(task: () => Promise<unknown>): Promise<void> {
    this.failure.value = "";
    await task().catch((error: Error) => (this.failure.value = error.message));
  }

  private get mapping() {
    const draft = this.draft.value;
    if (textOf(draft) === undefined) return draft.mapping;
    return mapSpecies(this.base.value.draft.ruleset, this.ruleset.value, draft.mapping);
  }

  private change(draft: RuleDraft, topic?: string): void {
    if (topic === undefined || topic !== this.lastTopic) {
      this.earlier.value = [...this.earlier.value, this.draft.value].slice(-MOST_UNDOS);
    }
    this.show(draft, topic);
  }

  private show(draft: RuleDraft, topic?: string): void {
    this.lastTopic = topic;
    this.draft.value = draft;
    this.remark.value = "";
    this.failure.value = "";
  }

  private reset(own: CheckedDraft): void {
    batch(() => {
      this.base.value = own;
      this.checked.value = own;
      this.earlier.value = [];
      this.show(own.draft);
    });
  }

  private async follow(): Promise<void> {
    const own = await fetchOwnRules(this.session.worldId);
    if (!this.isChanged.value) this.reset(own);
  }

  /** Runs `task` after a wait, and again while it fails. Returns what calls that off. */
  private attempt(waitMs: number, task: () => Promise<unknown>): () => void {
    let isWanted = true;
    let complaint = "";
    const run = async () => {
      try {
        await task();
        if (this.failure.value === complaint) this.failure.value = "";
      } catch (error) {
        if (!isWanted) return;
        const { message, retryAfterMs = 0 } = error as ApiError;
        complaint = message;
        this.failure.value = message;
        timer = setTimeout(run, Math.max(RETRY_MS, retryAfterMs));
      }
    };
    let timer = setTimeout(run, waitMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }
}
