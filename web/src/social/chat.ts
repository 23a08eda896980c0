import { computed, type Signal, signal } from "@preact/signals";
import {
  type ChatLine,
  type Event,
  MAX_CHAT_LINES,
  PING_SHOWN_MS,
  type Say,
} from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { oneLine } from "../protocol/text";
import type { Session } from "../world/session";

const PREVIEW_MS = 6000;
const MOST_PREVIEWS = 3;
const MOST_PINGS = 12;

/** A line while it is on show. Showing it again makes a new one. */
interface TimedLine {
  id: number;
  line: ChatLine;
}

/** What is said and pointed at in a world, and how much of it this player has seen. */
export class Chat {
  /** Oldest first. */
  readonly lines = signal<ChatLine[]>([]);
  readonly isOpen = signal(false);
  readonly unread = signal(0);
  /** What came just now, while the chat was closed. */
  readonly previews = signal<TimedLine[]>([]);
  readonly pings = signal<TimedLine[]>([]);
  /** The next click or tap on the world is a ping. */
  readonly isAiming = signal(false);
  /** What is typed and not sent yet. */
  readonly draft = signal("");
  /** Grows each time that the field should take the focus. */
  readonly focusRequests = signal(0);

  /** Why this player cannot chat or ping, if that is so. */
  readonly deniedReason = computed(() =>
    this.session.roster.you.value?.muted ? "A host has muted you." : this.session.whyDenied("chat"),
  );

  private flashes = 0;
  private lastSent?: { seq?: number; text: string };

  constructor(private readonly session: Session) {
    session.listen((event) => this.receive(event));
  }

  open({ focus }: { focus: boolean }): void {
    this.isOpen.value = true;
    this.unread.value = 0;
    this.previews.value = [];
    if (focus) this.focusRequests.value++;
  }

  /** Tells whether it was open. */
  close(): boolean {
    const wasOpen = this.isOpen.value;
    this.isOpen.value = false;
    this.focusRequests.value = 0;
    return wasOpen;
  }

  sendDraft(): void {
    const text = oneLine(this.draft.value);
    if (!text || !this.say({ text })) return;
    this.lastSent = { seq: this.session.outbox.unsaved.value.at(-1)?.seq, text };
    this.draft.value = "";
  }

  ping(at: Point): void {
    this.isAiming.value = false;
    this.say({ at });
  }

  showPing(line: ChatLine): void {
    this.pings.value = this.pings.value.filter((shown) => shown.line.id !== line.id);
    this.flash(this.pings, line, MOST_PINGS, PING_SHOWN_MS);
  }

  private say(say: Say): boolean {
    const { session } = this;
    const deniedReason = session.isLive.value ? this.deniedReason.value : "There is no connection.";
    if (deniedReason) session.toasts.warn(deniedReason);
    return !deniedReason && session.submit({ type: "say", ...say }) !== undefined;
  }

  private receive(event: Event): void {
    if (event.type === "refused" && this.lastSent && event.seq === this.lastSent.seq) {
      // So that it need not be typed again.
      this.draft.value ||= this.lastSent.text;
    } else if (event.type === "chat") {
      if (event.replace) this.replace(event.lines);
      else for (const line of event.lines) this.add(line);
    }
  }

  /** A ban takes lines away, also those on show. */
  private replace(lines: ChatLine[]): void {
    const remains = ({ id }: ChatLine) => lines.some((line) => line.id === id);
    const unread = this.unread.value ? this.lines.value.slice(-this.unread.value) : [];
    this.unread.value = unread.filter(remains).length;
    this.lines.value = lines.slice(-MAX_CHAT_LINES);
    for (const shown of [this.previews, this.pings]) {
      shown.value = shown.value.filter(({ line }) => remains(line));
    }
  }

  private add(line: ChatLine): void {
    this.lines.value = [...this.lines.value, line].slice(-MAX_CHAT_LINES);
    if (line.at) this.showPing(line);
    // A ping with no words has been seen already.
    if (this.isOpen.value || !line.text || this.session.roster.isYou(line.player)) return;
    this.unread.value = Math.min(this.unread.value + 1, MAX_CHAT_LINES);
    this.flash(this.previews, line, MOST_PREVIEWS, PREVIEW_MS);
  }

  private flash(shown: Signal<TimedLine[]>, line: ChatLine, most: number, ms: number): void {
    const flash = { id: this.flashes++, line };
    shown.value = [...shown.value, flash].slice(-most);
    setTimeout(() => (shown.value = shown.value.filter((other) => other !== flash)), ms);
  }
}
