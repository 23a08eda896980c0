import { computed, signal } from "@preact/signals";
import { effectUntil, repeatUntil } from "../browser/until";
import type { Figure, Intent, Draft as SharedDraft } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { shiftBetween, shiftedArea } from "../protocol/origin";
import { type GhostView, upright } from "../view/ghost-layer";
import type { Session } from "../world/session";
import type { Draft } from "./draft";
import type { Floating } from "./floating";
import { fitsInRequest, type Previewer } from "./previewer";
import type { Toolbox } from "./toolbox";

const SHARE_MS = 120;
const REFRESH_MS = 300;

/** The cells that are on show but not in the world: previews, drafts and a floating pattern. */
export class Ghosts {
  private readonly drafts = signal<SharedDraft[]>([]);
  /** What was drawn stays on show until the server has answered, or it would blink. */
  private readonly landing = signal<{ intent: Intent; origin: Point; views: GhostView[] }[]>([]);

  private readonly stillLanding = computed(() => {
    const unanswered = this.session.outbox.unanswered.value;
    return this.landing.value.filter(({ intent }) => unanswered.some((it) => it.intent === intent));
  });

  /** The draft, and the drag that is under way. A private trial leaves the draft aside. */
  private readonly drawn = computed(() => {
    const dragged = this.toolbox.gesture.value?.figures?.value ?? [];
    return this.session.trial.value ? dragged : [...this.draft.figures.value, ...dragged];
  });

  private readonly previewed = computed(() => {
    const ghost = this.previewer.ghost.value;
    return ghost ? [upright(ghost)] : [];
  });

  readonly othersDrafts = computed(() => {
    const { roster, isLive, trial } = this.session;
    if (!isLive.value || trial.value) return [];
    return this.drafts.value.filter(({ player }) => !roster.isYou(player));
  });

  /** The lowest first. */
  readonly views = computed(() => {
    if (this.session.rewind.inPast.value) return [];
    return [
      ...this.othersDrafts.value.map(({ ghost }) => upright(ghost)),
      ...this.stillLanding.value.flatMap(({ origin, views }) => {
        const by = shiftBetween(origin, this.session.origin.value);
        return views.map((view) => ({ ...view, area: shiftedArea(view.area, by) }));
      }),
      ...this.previewed.value,
      ...this.floating.views.value,
    ];
  });

  constructor(
    private readonly session: Session,
    private readonly draft: Draft,
    private readonly floating: Floating,
    private readonly toolbox: Toolbox,
    private readonly previewer: Previewer,
  ) {
    session.listen((event) => {
      this.previewer.receive(event);
      if (event.type === "welcome") this.drafts.value = [];
      if (event.type === "drafts") this.drafts.value = event.drafts;
    });
  }

  /** Keeps the preview and the shared draft up to date. */
  start(stop: AbortSignal): void {
    effectUntil(stop, () => {
      const figures = [...this.drawn.value, ...this.toolbox.hovered()];
      // The server would work out a fill from the world's cells, not from the trial's.
      const isTrial = this.session.trial.value;
      this.previewer.show(isTrial ? figures.filter(({ type }) => type !== "fill") : figures);
    });
    repeatUntil(stop, REFRESH_MS, () => this.previewer.refreshFills());
    repeatUntil(stop, SHARE_MS, this.draftSharer());
  }

  holdUntilAnswered(intent: Intent, origin: Point, views = this.previewed.value): void {
    this.landing.value = [...this.stillLanding.value, { intent, origin, views }];
  }

  /** Returns a function that sends the draft if it has changed. */
  private draftSharer(): () => void {
    const { session, draft } = this;
    const none: Figure[] = [];
    let shared = none;
    session.listen(({ type }) => {
      if (type === "welcome") shared = none;
    });
    return () => {
      const drafted = session.trial.value ? draft.figures : this.drawn;
      const figures = draft.isOn.value ? drafted.value : none;
      if (figures === shared || !session.isLive.value || !fitsInRequest(figures)) return;
      session.send({ type: "draft", figures });
      shared = figures;
    };
  }
}
