import { computed, signal } from "@preact/signals";
import { readStored, watchStored, writeStored } from "../browser/storage";
import { effectUntil } from "../browser/until";
import { isAuthoring } from "../challenge/authoring";
import { fetchLobby } from "../net/api";
import { Keyring } from "../net/keyring";
import type { Lobby, Submit } from "../protocol/generated";
import { mayCreateIn, ownWorld } from "../world/own-worlds";
import type { Session } from "../world/session";
import { nextPrompt, PROMPTS, type Prompt } from "./prompts";

/** Nobody is asked to press Undo more often than this to take back a flood. */
const MOST_UNDOS = 5;

/** Watches what a newcomer does in one world, and knows which prompt is due. */
export class Guide {
  /** The strokes since a prompted flood began, the flood's own first. Undo takes the last. */
  readonly sinceFlood = signal<number[]>([]);
  /** What the player has just achieved. */
  readonly outcome = signal<"flooded" | "partly undone" | "flood undone" | "undone">();
  /** Only asked for when a guest might be offered a world. */
  readonly lobby = signal<Lobby>();

  /** The number of the species to flood with, or -1. */
  readonly water = computed(
    () => this.session.palette.value?.species.findIndex((it) => it.material === "water") ?? -1,
  );

  /** An admin is a host everywhere, but holds no host key of the Commons. */
  readonly isOwn = computed(
    () => this.session.role.value === "host" && !!new Keyring(this.session.worldId).watched.host,
  );

  private readonly offersOwnWorld = computed(
    () => !!this.lobby.value && mayCreateIn(this.lobby.value) && !ownWorld("welcome"),
  );

  readonly prompt = computed(() => {
    const { isLive, rewind, canPaint, undoState, world, trial } = this.session;
    const hasOwnTask = world.value?.game || world.value?.class || isAuthoring.value || trial.value;
    if (!isLive.value || rewind.inPast.value || hasOwnTask) return undefined;
    return nextPrompt(watchStored("prompts") ?? [], {
      canPaint: canPaint.value,
      isOwn: this.isOwn.value,
      hasWater: this.water.value > 0,
      canUndo: canPaint.value && !!undoState.value && !undoState.value.no_undo,
      isFlooded: this.sinceFlood.value.length > 0,
      lacksOwnWorld: this.offersOwnWorld.value,
    });
  });

  /** What the server has not answered yet. The outbox bounds these. */
  private readonly waiting = new Map<number, Submit>();

  constructor(private readonly session: Session) {
    session.listenToSubmissions((submit) => this.waiting.set(submit.seq, submit));
    session.listen((event) => {
      if (event.type === "refused" && event.seq !== null) this.waiting.delete(event.seq);
      if (event.type !== "applied") return;
      for (const [seq, submit] of this.waiting) {
        if (seq <= event.seq && this.waiting.delete(seq)) this.notice(submit);
      }
    });
  }

  /** Finds out whether a guest may be offered a world. If that fails, none is offered. */
  start(stop: AbortSignal): void {
    const isGuest = computed(() => this.session.isLive.value && !this.isOwn.value);
    effectUntil(stop, () => {
      if (!isGuest.value || isAnswered("own world") || this.lobby.peek()) return;
      fetchLobby(stop).then(
        (lobby) => (this.lobby.value = lobby),
        () => {},
      );
    });
  }

  answer(prompt: Prompt): void {
    if (!isAnswered(prompt)) writeStored("prompts", [...(readStored("prompts") ?? []), prompt]);
  }

  skipAll(): void {
    this.sinceFlood.value = [];
    writeStored("prompts", [...PROMPTS]);
  }

  showAgain(): void {
    this.outcome.value = undefined;
    writeStored("prompts", []);
  }

  private notice({ intent, seq, gesture }: Submit): void {
    // What is done in a game answers no prompt about the sandbox.
    if (this.session.world.value?.game) return;
    if (intent.type === "paint") this.painted(gesture ?? seq, [intent.species]);
    if (intent.type === "draw") {
      const species = intent.figures.flatMap((it) => ("species" in it ? it.species : []));
      this.painted(seq, species);
    }
    if (intent.type === "undo") this.undid(gesture !== undefined);
  }

  private painted(stroke: number, species: number[]): void {
    const strokes = this.sinceFlood.value;
    if (strokes.includes(stroke)) return;
    const floods = this.isOwn.value && !isAnswered("flood") && species.includes(this.water.value);
    const counts = floods || (strokes.length > 0 && strokes.length < MOST_UNDOS);
    this.sinceFlood.value = counts ? [...strokes, stroke] : [];
    this.outcome.value = counts ? "flooded" : undefined;
    this.answer("paint");
    if (floods) this.answer("flood");
  }

  /** A second finger calls a stroke off with an undo, which the player did not press. */
  private undid(wasCalledOff: boolean): void {
    const before = this.sinceFlood.value.length;
    this.sinceFlood.value = this.sinceFlood.value.slice(0, -1);
    if (wasCalledOff) return;
    this.outcome.value = before === 0 ? "undone" : before === 1 ? "flood undone" : "partly undone";
    this.answer("undo");
  }
}

function isAnswered(prompt: Prompt): boolean {
  return readStored("prompts")?.includes(prompt) ?? false;
}
