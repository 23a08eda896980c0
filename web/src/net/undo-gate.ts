import type { Event, Intent, Submit } from "../protocol/generated";

/** What an undo would take back, if it were the player's latest intent. */
const UNDOABLE: Intent["type"][] = [
  "paint",
  "draw",
  "clear",
  "resize",
  "restore",
  "reset",
  "jump",
  "load_save",
  "restore_snapshot",
  "rules",
  "redo",
];

export function isUndoable(intent: Intent): boolean {
  return intent.type === "configure" ? intent.edges !== undefined : UNDOABLE.includes(intent.type);
}

interface Edit {
  gesture?: number;
  /** Its submissions that were not refused. */
  seqs: number[];
}

/**
 * The server undoes a player's last edit that it applied. So an undo of an edit that has no answer
 * yet waits here, with all that follows it, and is dropped if that edit is refused.
 */
export class UndoGate {
  /** The outbox bounds these, as it resends them. */
  private queue: Submit[] = [];
  /** The latest edit, after those that still wait for an answer. */
  private edits: Edit[] = [];
  /** For each undo that waits, by its `seq`. */
  private readonly targets = new Map<number, Edit>();
  private lastSeen = 0;
  private lastApplied = 0;

  constructor(
    private readonly send: (submit: Submit) => void,
    private readonly drop: (seq: number) => void,
  ) {}

  /** An undo with a `gesture` is meant for that gesture, and for no other. */
  push(submit: Submit): void {
    if (submit.seq > this.lastSeen) this.track(submit);
    this.queue.push(submit);
    this.flush();
  }

  receive(event: Event): void {
    if (event.type === "welcome") {
      this.queue = [];
    } else if (event.type === "applied" || event.type === "saved") {
      this.lastApplied = Math.max(this.lastApplied, event.seq);
    } else if (event.type === "refused") {
      for (const edit of [...this.edits, ...this.targets.values()]) {
        edit.seqs = edit.seqs.filter((seq) => seq !== event.seq);
      }
    }
    this.flush();
  }

  private track({ seq, intent, gesture }: Submit): void {
    this.lastSeen = seq;
    const last = this.edits.at(-1);
    const same = gesture !== undefined && gesture === last?.gesture ? last : undefined;
    // The player has been told of the refused ones, and does not mean those.
    if (!same) this.edits = this.edits.filter((it) => it.seqs.length > 0 && !this.isApplied(it));
    if (intent.type === "undo") {
      const target = same || gesture === undefined ? this.edits.pop() : { seqs: [] };
      if (target) this.targets.set(seq, target);
    } else if (same) {
      if (!this.isApplied(same)) same.seqs.push(seq);
    } else if (isUndoable(intent)) {
      this.edits.push({ gesture, seqs: [seq] });
    }
  }

  private flush(): void {
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      const target = this.targets.get(next.seq);
      const wasRefused = target?.seqs.length === 0;
      if (target && !wasRefused && !this.isApplied(target)) return;
      this.queue.shift();
      this.targets.delete(next.seq);
      if (wasRefused) this.drop(next.seq);
      else this.send(next);
    }
  }

  private isApplied({ seqs }: Edit): boolean {
    return seqs.some((seq) => seq <= this.lastApplied);
  }
}
