import { computed, signal } from "@preact/signals";
import { effectUntil, repeatUntil } from "../browser/until";
import type { Draft, Figure, Intent } from "../protocol/generated";
import { type GhostView, upright } from "../view/ghost-layer";
import type { Editor } from "./editor";
import { fitsInRequest, Previewer } from "./previewer";

const SHARE_MS = 120;
const REFRESH_MS = 300;

/** The cells that are on show but not in the world: previews, drafts and a floating pattern. */
export class Ghosts {
  private readonly previewer: Previewer;
  private readonly drafts = signal<Draft[]>([]);
  /** What was drawn stays on show until the server has answered, or it would blink. */
  private readonly landing = signal<{ intent: Intent; views: GhostView[] }[]>([]);

  private readonly stillLanding = computed(() => {
    const unanswered = this.editor.session.outbox.unanswered.value;
    return this.landing.value.filter(({ intent }) => unanswered.some((it) => it.intent === intent));
  });

  /** The draft, and the drag that is under way. */
  private readonly drawn = computed(() => {
    const { draft, gesture } = this.editor;
    return [...draft.figures.value, ...(gesture.value?.figures?.value ?? [])];
  });

  private readonly own = computed(() => {
    const ghost = this.previewer.ghost.value;
    return [...(ghost ? [upright(ghost)] : []), ...this.editor.floating.views.value];
  });

  readonly othersDrafts = computed(() => {
    const { roster, isLive } = this.editor.session;
    return isLive.value ? this.drafts.value.filter(({ player }) => !roster.isYou(player)) : [];
  });

  /** The lowest first. */
  readonly views = computed(() => {
    if (this.editor.session.rewind.inPast.value) return [];
    return [
      ...this.othersDrafts.value.map(({ ghost }) => upright(ghost)),
      ...this.stillLanding.value.flatMap(({ views }) => views),
      ...this.own.value,
    ];
  });

  constructor(private readonly editor: Editor) {
    this.previewer = new Previewer(editor.session.send);
    editor.session.listen((event) => {
      this.previewer.receive(event);
      if (event.type === "welcome") this.drafts.value = [];
      if (event.type === "drafts") this.drafts.value = event.drafts;
    });
  }

  /** Keeps the preview and the shared draft up to date. */
  start(stop: AbortSignal): void {
    effectUntil(stop, () => this.previewer.show([...this.drawn.value, ...this.hovered()]));
    repeatUntil(stop, REFRESH_MS, () => this.previewer.refreshFills());
    repeatUntil(stop, SHARE_MS, this.draftSharer());
  }

  holdUntilAnswered(intent: Intent): void {
    this.landing.value = [...this.stillLanding.value, { intent, views: this.own.value }];
  }

  private hovered(): Figure[] {
    const { gesture, tool, pointedCell } = this.editor;
    if (gesture.value || !tool.value.hover || !pointedCell.value) return [];
    return tool.value.hover(this.editor, pointedCell.value);
  }

  /** Returns a function that sends the draft if it has changed. */
  private draftSharer(): () => void {
    const { session, draft } = this.editor;
    const none: Figure[] = [];
    let shared = none;
    session.listen(({ type }) => {
      if (type === "welcome") shared = none;
    });
    return () => {
      const figures = draft.isOn.value ? this.drawn.value : none;
      if (figures === shared || !session.isLive.value || !fitsInRequest(figures)) return;
      session.send({ type: "draft", figures });
      shared = figures;
    };
  }
}
