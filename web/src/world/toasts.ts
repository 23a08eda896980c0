import { signal } from "@preact/signals";
import type { GestureId, Notice, Player } from "../protocol/generated";
import { knownRole } from "../protocol/unknown-values";
import type { Roster } from "./roster";

export interface Toast {
  /** A toast replaces an earlier one on the same topic. */
  topic: string;
  text: string;
  /** A second, quieter line. */
  note?: string;
  /** Who did it. */
  who?: { name: string; color?: string };
  /** What its Undo button takes back. */
  gesture?: GestureId;
  /** What its Undo button does, for something that never reached the world. */
  undo?: () => void;
  /** It is advice, and nothing went wrong. */
  isHint?: boolean;
}

const SHOWN_MS = 4000;
const SHOWN_WITH_UNDO_MS = 15_000;
const READING_MS_PER_LETTER = 70;
const MOST_SHOWN = 3;

/** A world's generation never goes back, which these notices would otherwise suggest. */
const NOTES: Partial<Record<Notice["kind"], string>> = {
  restored: "Only the cells go back. The counter goes on.",
  jumped: "Undo brings back the cells, but not the counter.",
};

/** Short messages that go away by themselves. */
export class Toasts {
  readonly shown = signal<Toast[]>([]);

  announce(notice: Notice, roster: Roster): void {
    const { player, name, kind, gesture } = notice;
    const isYou = roster.isYou(player);
    const who = { name: isYou ? "You" : name, color: roster.find(player)?.color };
    // The server quotes the change that was undone, with its author's name.
    const quotesYou = isYou && (kind === "undone" || kind === "redone");
    const text = quotesYou ? notice.text.replace(`“${name} `, "your change “") : notice.text;
    const note = NOTES[kind];
    this.show({ topic: topicOf(notice), text, note, who, gesture: gesture ?? undefined });
  }

  /** Tells the player what a host has decided about them. */
  announceModeration(before: Player | undefined, { role, muted }: Player): void {
    const tell = (text: string) => this.show({ topic: "moderation", text, who: { name: "You" } });
    if (!before) return;
    const now = knownRole(role);
    if (now !== knownRole(before.role))
      tell(now === "viewer" ? "can only watch now" : "can paint now");
    else if (muted !== before.muted) tell(muted ? "were muted by a host" : "can chat again");
  }

  /** Confirms something that shows nowhere else. */
  tell(text: string): void {
    this.show({ topic: "own", text, who: { name: "You" } });
  }

  /** Tells of something that only this player lost, and offers it back. */
  offerUndo(text: string, undo: () => void): void {
    this.show({ topic: "own undo", text, who: { name: "You" }, undo });
  }

  withdrawUndo(): void {
    this.shown.value = this.shown.value.filter(({ undo }) => !undo);
  }

  hint(text: string): void {
    this.show({ topic: "hint", text, isHint: true });
  }

  warn(text: string): void {
    this.show({ topic: "warning", text });
  }

  dismiss(toast: Toast): void {
    this.shown.value = this.shown.value.filter((shown) => shown !== toast);
  }

  private show(toast: Toast): void {
    const others = this.shown.value.filter(({ topic }) => topic !== toast.topic);
    this.shown.value = [...others, toast].slice(-MOST_SHOWN);
    const least = toast.gesture === undefined && !toast.undo ? SHOWN_MS : SHOWN_WITH_UNDO_MS;
    const lifetime = Math.max(least, toast.text.length * READING_MS_PER_LETTER);
    setTimeout(() => this.dismiss(toast), lifetime);
  }
}

function topicOf({ kind, gesture }: Notice): string {
  // So the news of an undo takes away the button that offered it.
  if (gesture !== null || kind === "undone") return "sweeping";
  return kind === "resumed" ? "paused" : kind;
}
