import { batch, computed, signal } from "@preact/signals";
import { recall, remember } from "../browser/storage";
import { socketUrl } from "../net/api";
import { Connection } from "../net/connection";
import { FrameStream } from "../net/frame-stream";
import { playerSecret } from "../net/identity";
import { Keyring } from "../net/keyring";
import {
  type Cursor,
  type Event,
  type Frame,
  type Hello,
  type Intent,
  type Notice,
  type Palette,
  type Player,
  type Refusal,
  type Submit,
  VERSION,
  type WorldInfo,
} from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { Scene } from "./scene";
import { Toasts } from "./toasts";

export type Status =
  | { state: "connecting" | "live" }
  | { state: "reconnecting"; refusal?: Refusal }
  | { state: "refused"; refusal: Refusal };

/** One visit to one world: what the server says, as signals, and the way to ask things of it. */
export class Session {
  readonly status = signal<Status>({ state: "connecting" });
  readonly you = signal<Player>();
  readonly palette = signal<Palette>();
  readonly roster = signal({ count: 0, players: [] as Player[] });
  readonly cursors = signal<Cursor[]>([]);
  readonly generation = signal(0);
  readonly scene = new Scene();
  readonly toasts = new Toasts();
  readonly keyring: Keyring;

  private readonly confirmed = signal<WorldInfo>();
  private readonly unanswered = signal<Submit[]>([]);
  private readonly connection: Connection;
  private readonly frames: FrameStream;
  private key?: string;
  private seq = 0;

  /** The settings with unanswered wishes applied, so that a quick second press builds on them. */
  readonly world = computed(() => {
    const confirmed = this.confirmed.value;
    return confirmed && this.unanswered.value.reduce(anticipate, confirmed);
  });

  readonly canEdit = computed(
    () => this.status.value.state === "live" && this.you.value?.role !== "viewer",
  );

  constructor(worldId: string) {
    this.keyring = new Keyring(worldId);
    this.connection = new Connection(socketUrl(worldId), {
      hello: () => this.hello(),
      receive: (event, bytes) => batch(() => this.receive(event, bytes)),
      lost: () => this.lost(),
    });
    this.frames = new FrameStream(
      (request) => this.connection.send(request),
      (piece) => this.applyFrame(piece),
    );
  }

  /** Joins the world, and stays until `leave` is aborted. */
  join(leave: AbortSignal): void {
    const followVisibility = () => this.frames.suspend(document.hidden);
    document.addEventListener("visibilitychange", followVisibility, { signal: leave });
    followVisibility();
    leave.addEventListener("abort", () => this.connection.close());
    this.connection.open();
  }

  /** Tries again now, rather than when the wait is over. */
  reconnect(): void {
    this.connection.open();
  }

  submit(intent: Intent): void {
    if (!this.canEdit.value) return;
    const submit = { seq: ++this.seq, intent };
    if (intent.type === "paint") this.scene.predict(submit.seq, intent);
    else this.unanswered.value = [...this.unanswered.value, submit];
    this.connection.send({ type: "submit", ...submit });
  }

  pointAt(at: Point | null): void {
    this.connection.send({ type: "cursor", at });
  }

  rename(name: string): void {
    remember("name", name);
    this.connection.send({ type: "rename", name });
  }

  /** One of the players on the roster. */
  player(id: number | null | undefined): Player | undefined {
    return this.roster.value.players.find((player) => player.id === id);
  }

  private hello(): Hello {
    this.key = this.keyring.best;
    this.seq = 0;
    return { version: VERSION, key: this.key, player: playerSecret(), name: recall("name") };
  }

  private receive(event: Event, bytes: number): void {
    switch (event.type) {
      case "welcome":
        if (this.key) this.keyring.confirm(this.key, event.you.role);
        this.you.value = event.you;
        break;
      case "palette":
        this.palette.value = event;
        break;
      case "world":
        this.confirmed.value = event;
        break;
      case "players":
        this.roster.value = event;
        this.you.value = this.player(this.you.value?.id) ?? this.you.value;
        break;
      case "frame":
        this.frames.receive(event, bytes);
        break;
      case "notice":
        this.announce(event);
        break;
      case "applied":
        this.settle((seq) => seq <= event.seq);
        break;
      case "refused":
        this.settle((seq) => seq === event.seq);
        this.toasts.show({ topic: "refused", text: event.refusal.message });
        break;
      case "closing":
        this.closing(event.refusal, event.retry);
        break;
    }
  }

  private applyFrame(piece: Frame): void {
    this.scene.apply(piece);
    this.generation.value = piece.generation;
    if (piece.cursors) this.cursors.value = piece.cursors;
    if (piece.reset) this.status.value = { state: "live" };
  }

  private announce({ player, name, kind, text }: Notice): void {
    const isYou = player === this.you.value?.id;
    const who = { name: isYou ? "You" : name, color: this.player(player)?.color };
    this.toasts.show({ topic: kind === "resumed" ? "paused" : kind, text, who });
  }

  private settle(answered: (seq: number) => boolean): void {
    this.scene.settle(answered);
    if (!this.unanswered.value.some(({ seq }) => answered(seq))) return;
    this.unanswered.value = this.unanswered.value.filter(({ seq }) => !answered(seq));
  }

  private closing(refusal: Refusal, retry: boolean): void {
    if (refusal.error === "unauthorized" && this.key) {
      // Another key, or none, may still get in.
      this.keyring.forget(this.key);
      this.toasts.show({ topic: "refused", text: refusal.message });
      this.connection.open();
    } else if (retry) {
      this.status.value = { state: "reconnecting", refusal };
    } else {
      this.connection.close();
      this.status.value = { state: "refused", refusal };
    }
  }

  private lost(): void {
    this.frames.restart();
    this.settle(() => true);
    this.cursors.value = [];
    if (this.status.value.state !== "reconnecting") this.status.value = { state: "reconnecting" };
  }
}

function anticipate(world: WorldInfo, { intent }: Submit): WorldInfo {
  if (intent.type === "pause") return { ...world, paused: intent.paused };
  if (intent.type === "speed") return { ...world, speed: intent.speed };
  return world;
}
