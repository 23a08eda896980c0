import { batch, computed, effect, signal } from "@preact/signals";
import { writeStored } from "../browser/storage";
import { socketUrl } from "../net/api";
import { Connection } from "../net/connection";
import { FrameStream } from "../net/frame-stream";
import { randomToken } from "../net/identity";
import { Outbox } from "../net/outbox";
import { Subscriptions } from "../net/subscriptions";
import { UndoGate } from "../net/undo-gate";
import {
  type Event,
  FEATURES,
  type Frame,
  type Hello,
  type Intent,
  type Label,
  type Paint,
  type Palette,
  type PlacedCredit,
  type Power,
  type Refusal,
  type Request,
  type Save,
  type Size,
  type Submit,
  type UndoState,
  VERSION,
  type WorldInfo,
} from "../protocol/generated";
import { isSamePoint, type Point } from "../protocol/geometry";
import { shiftBetween, shiftedPoint } from "../protocol/origin";
import { EMPTY_SPACE } from "../protocol/planes";
import { knownRole } from "../protocol/unknown-values";
import type { EditableTrial } from "./editable-trial";
import { GameState } from "./game-state";
import { withShownColors } from "./palette";
import { closedPlots, whyNotChangeAll } from "./plot-access";
import { Rewind } from "./rewind";
import { Roster } from "./roster";
import { Scene } from "./scene";
import { replaySpeed } from "./speed";
import { Toasts } from "./toasts";
import type { Visitor } from "./visitor";

type Status =
  | { state: "connecting" | "live" }
  | { state: "reconnecting"; refusal?: Refusal }
  | { state: "refused"; refusal: Refusal };

/** These name cells, which a resize may move before they arrive. */
const PLACED: Intent["type"][] = ["paint", "draw", "add_label", "edit_label", "claim"];

/** One visit to one world: what the server says, as signals, and the way to ask things of it. */
export class Session {
  readonly status = signal<Status>({ state: "connecting" });
  readonly saves = signal<Save[]>([]);
  readonly labels = signal<Label[]>([]);
  readonly game = new GameState();
  readonly credits = signal<PlacedCredit[]>([]);
  readonly undoState = signal<UndoState>();
  /** The origin of the cells on show, and so of all that the player points at. */
  readonly origin = signal<Point>([0, 0]);
  readonly roster = new Roster();
  readonly scene = new Scene();
  readonly toasts = new Toasts();
  /** While there is one, the tools work on it and not on the world. */
  readonly trial = signal<EditableTrial>();

  /** Dropped while there is no connection. Changes go through `submit`. */
  readonly send = (request: Request) => this.connection.send(request);
  readonly outbox = new Outbox((submit) => this.undoGate.push(submit));
  private readonly undoGate: UndoGate = new UndoGate(
    (submit) => this.send({ type: "submit", ...submit }),
    (seq) => this.outbox.refused(seq),
  );
  readonly rewind = new Rewind(this.send, () => replaySpeed(this.world.value));
  readonly subscriptions = new Subscriptions(this.send, screenInPixels);
  private readonly frames = new FrameStream(this.send, (piece) => this.applyFrame(piece));

  private readonly confirmed = signal<WorldInfo>();
  private readonly rulesPalette = signal<Palette>();
  private readonly connection: Connection;
  private readonly listeners = new Set<(event: Event) => void>();
  private readonly submissionListeners = new Set<(submit: Submit) => void>();
  private readonly resizeListeners = new Set<(by: Point) => void>();
  /** The settings that `origin` was taken from. */
  private shownWorld?: WorldInfo;
  private readonly token = randomToken();
  private key?: string;
  /** Says why a stroke is not worth sending, where paint is limited. */
  whyNotPaint?: (paint: Paint) => string | undefined;

  /** The settings with unanswered intents applied, so that a quick second press builds on them. */
  readonly world = computed(() => {
    const confirmed = this.confirmed.value;
    return confirmed && this.outbox.unanswered.value.reduce(withPending, confirmed);
  });

  /** The species, in the colours that this player has chosen to see. */
  readonly palette = computed(() => {
    const palette = this.rulesPalette.value;
    return palette && withShownColors(palette);
  });

  readonly role = computed(() => knownRole(this.roster.you.value?.role));
  readonly isLive = computed(() => this.status.value.state === "live");
  /** Paint can wait for a connection, for as long as the outbox has room. */
  readonly canPaintWorld = computed(
    () =>
      this.role.value !== "viewer" &&
      this.game.takesCells.value &&
      !this.rewind.inPast.value &&
      !this.outbox.isFull.value,
  );
  /** Other changes cannot: a clear that came minutes late would surprise everyone. */
  readonly canEdit = computed(() => this.canPaintWorld.value && this.isLive.value);
  /** The tools have something to work on. Even a viewer has that in a trial. */
  readonly canPaint = computed(() => this.trial.value !== undefined || this.canPaintWorld.value);

  /** Some changes are not saved yet, and still can be. */
  readonly isSaving = computed(
    () => this.outbox.unsaved.value.length > 0 && this.status.value.state !== "refused",
  );

  constructor(
    readonly worldId: string,
    private readonly visitor: Visitor,
  ) {
    this.connection = new Connection(socketUrl(worldId), {
      hello: () => this.hello(),
      receive: (event, bytes) => batch(() => this.receive(event, bytes)),
      lost: () => this.lost(),
    });
  }

  /** Joins the world, and stays until `leave` is aborted and every change is saved. */
  join(leave: AbortSignal): void {
    const ended = new AbortController();
    const { signal } = ended;
    const followVisibility = () => this.frames.suspend(document.hidden);
    document.addEventListener("visibilitychange", followVisibility, { signal });
    followVisibility();
    const warn = (event: BeforeUnloadEvent) => this.isSaving.value && event.preventDefault();
    addEventListener("beforeunload", warn, { signal });

    leave.addEventListener("abort", () => {
      this.rewind.goTo();
      effect(() => {
        if (!this.isSaving.value) ended.abort();
      });
    });
    signal.addEventListener("abort", () => this.connection.close());
    this.connection.open();
  }

  /** Hears every event of this visit, after the session itself has. */
  listen(listener: (event: Event) => void): void {
    this.listeners.add(listener);
  }

  /** Hears of each intent that is submitted. */
  listenToSubmissions(listener: (submit: Submit) => void): void {
    this.submissionListeners.add(listener);
  }

  /** Hears how far a resize moves the cells on show, just before `origin` changes. */
  listenToResizes(listener: (by: Point) => void): void {
    this.resizeListeners.add(listener);
  }

  /** Connects now, rather than when the wait is over, or in place of a live connection. */
  reconnect(): void {
    if (this.isLive.value) this.lost();
    this.connection.open();
  }

  /** Returns its `seq` if the intent is on its way. Strokes with the same `gesture` are one undo. */
  submit(intent: Intent, gesture?: number, origin = this.origin.value): number | undefined {
    const whyNot = intent.type === "paint" && this.whyNotPaint?.(intent);
    if (whyNot) {
      this.toasts.warn(whyNot);
      return undefined;
    }
    const isPlaced = PLACED.includes(intent.type);
    const seq = this.outbox.add(intent, gesture, isPlaced ? origin : undefined);
    if (seq === undefined) {
      this.toasts.warn("That change was not made, as too many are waiting for the server.");
      return undefined;
    }
    const submit = { seq, intent, gesture, origin };
    this.predict(submit);
    for (const listener of this.submissionListeners) listener(submit);
    return seq;
  }

  /** Why this player may not do what takes these powers, if the world keeps one to its hosts. */
  whyDenied(...powers: Power[]): string | undefined {
    const isSweeping = powers.includes("clear") || powers.includes("resize");
    const inTheWay = isSweeping && whyNotChangeAll(this);
    if (inTheWay) return inTheWay;
    const isReserved = this.world.value?.reserved.some((power) => powers.includes(power));
    return isReserved && this.role.value !== "host" ? "Only hosts may do that here." : undefined;
  }

  pointAt(at: Point | null): void {
    this.send({ type: "cursor", at });
  }

  rename(name: string): void {
    writeStored("name", name);
    this.send({ type: "rename", name });
  }

  private hello(): Hello {
    const who = this.visitor.introduce();
    this.key = who.key;
    return {
      version: VERSION,
      understands: FEATURES,
      density: true,
      session: this.token,
      windows: this.subscriptions.introduce(),
      ...who,
    };
  }

  private receive(event: Event, bytes: number): void {
    this.undoGate.receive(event);
    this.game.receive(event);
    switch (event.type) {
      case "welcome":
        if (this.key) this.visitor.admitted?.(this.key, event.you.role);
        this.roster.you.value = event.you;
        this.roster.person.value = event.person;
        this.outbox.open();
        break;
      case "you":
        this.toasts.announceModeration(this.roster.you.value, event);
        this.roster.you.value = event;
        break;
      case "palette":
        this.rulesPalette.value = event;
        break;
      case "world":
        if (event.name !== this.confirmed.value?.name) this.visitor.saw?.(event);
        this.confirmed.value = event;
        if (this.isLive.value) this.followResize();
        break;
      case "plan":
        if (this.key) this.visitor.seated?.(this.key, event.team);
        break;
      case "players":
        this.roster.update(event.count, event.players);
        break;
      case "saves":
        this.saves.value = event.saves;
        break;
      case "labels":
        this.labels.value = event.labels;
        break;
      case "credits":
        this.credits.value = event.credits;
        break;
      case "undo_state":
        this.undoState.value = event;
        break;
      case "history":
        this.rewind.receiveHistory(event);
        break;
      case "frame":
        this.frames.receive(event, bytes);
        break;
      case "notice":
        this.toasts.announce(event, this.roster);
        break;
      case "applied":
        this.outbox.applied(event.seq);
        this.scene.settle((seq) => seq <= event.seq);
        break;
      case "saved":
        this.outbox.saved(event.seq);
        break;
      case "refused":
        if (event.seq === null) this.rewind.refused();
        else this.outbox.refused(event.seq);
        this.scene.settle((seq) => seq === event.seq);
        this.toasts.warn(event.refusal.message);
        break;
      case "closing":
        this.closing(event.refusal, event.retry);
        break;
    }
    for (const listener of this.listeners) listener(event);
  }

  private applyFrame(piece: Frame): void {
    this.scene.apply(piece);
    this.rewind.receiveFrame(piece);
    this.followResize();
    if (piece.cursors) this.roster.cursors.value = piece.cursors;
    if (piece.reset && !this.isLive.value) {
      this.status.value = { state: "live" };
      this.rewind.reconnected();
    }
  }

  /** The settings come before the frame that shows them, and the past has sizes of its own. */
  private followResize(): void {
    const [before, world] = [this.shownWorld, this.confirmed.value];
    if (!world || world === before || this.rewind.inPast.value) return;
    if (!isSameSize(world, this.scene.size.value)) return;
    this.shownWorld = world;
    // An older node of a cluster sends no origin.
    const { origin = this.origin.value } = world;
    if (before && isSameSize(before, world) && isSamePoint(origin, this.origin.value)) return;
    const by = shiftBetween(this.origin.value, origin);
    if (before) for (const listener of this.resizeListeners) listener(by);
    this.origin.value = origin;
    this.scene.settle(() => true);
    for (const submit of this.outbox.unanswered.value) this.predict(submit);
  }

  private predict({ seq, intent, origin = this.origin.value }: Submit): void {
    // In a match, an eraser takes nothing out of the world.
    if (intent.type !== "paint" || (this.game.match.value && intent.species === EMPTY_SPACE))
      return;
    const by = shiftBetween(origin, this.origin.value);
    const points = intent.points.map((point) => shiftedPoint(point, by));
    const keptOut = closedPlots(this).map(({ area }) => area);
    this.scene.predict(seq, { ...intent, points }, keptOut);
  }

  private closing(refusal: Refusal, retry: boolean): void {
    this.outbox.close();
    if (refusal.error === "unauthorized" && this.key) {
      // Another key, or none, may still get in.
      this.visitor.rejected(this.key);
      this.toasts.warn(refusal.message);
      this.reconnect();
    } else if (retry) {
      this.status.value = { state: "reconnecting", refusal };
    } else {
      this.connection.close();
      this.status.value = { state: "refused", refusal };
    }
  }

  private lost(): void {
    this.frames.restart();
    this.outbox.close();
    this.rewind.play(false);
    this.roster.cursors.value = [];
    if (this.status.value.state !== "reconnecting") this.status.value = { state: "reconnecting" };
  }
}

function isSameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

function screenInPixels(): Size {
  const inPixels = (length: number) => Math.max(Math.round(length * devicePixelRatio), 1);
  return { width: inPixels(innerWidth), height: inPixels(innerHeight) };
}

function withPending(world: WorldInfo, { intent }: Submit): WorldInfo {
  if (intent.type === "pause") return { ...world, paused: intent.paused };
  if (intent.type === "speed") return { ...world, speed: intent.speed };
  if (intent.type !== "configure") return world;
  const { edges = world.edges, keep_running = world.keep_running } = intent;
  const { access = world.access, reserved = world.reserved, unlisted = world.unlisted } = intent;
  const { shift } = intent.edges ? intent : world;
  return { ...world, edges, shift, keep_running, access, reserved, unlisted };
}
