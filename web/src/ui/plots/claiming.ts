import { computed, signal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { brush } from "../../editor/tools/brushes";
import type { Gesture, Tool } from "../../editor/tools/tool";
import { draggedArea, movedArea, squareAround, whyNotThere } from "../../plots/claim-area";
import { isOwn } from "../../plots/ownership";
import { covers } from "../../protocol/area";
import { type Area, MAX_PLOTS } from "../../protocol/generated";
import { isSamePoint, type Point } from "../../protocol/geometry";

const claimings = new WeakMap<Editor, Claiming>();

/** The bar and the marks load apart, and share this. */
export function claimingOf(editor: Editor): Claiming {
  const claiming = claimings.get(editor) ?? new Claiming(editor);
  claimings.set(editor, claiming);
  return claiming;
}

/** Marking a plot with a tool of its own, and asking for it. */
export class Claiming {
  readonly area = signal<Area>();
  readonly walled = signal(true);
  /** The `seq` of the claim that waits for its answer. */
  private readonly asked = signal<number>();

  private readonly tool: Tool = {
    cursor: "cell",
    spansCells: true,
    begin: (_, at) => this.mark(this.editor.viewport.cellAt(at)),
  };

  readonly isOn = computed(() => this.editor.toolbox.tool.value === this.tool);

  /** A host is held to no size. */
  readonly maxCells = computed(() => {
    const { role, world } = this.editor.session;
    return role.value === "host" ? undefined : world.value?.plots?.max_cells;
  });

  /** Why this player cannot have another plot, wherever it lies. */
  readonly whyNoMore = computed(() => {
    const { session } = this.editor;
    const plots = session.game.plots.value;
    const allowed = session.world.value?.plots?.per_player ?? 0;
    if (allowed === 0) return "The host has stopped new claims.";
    if (plots.length >= MAX_PLOTS) return "This world has as many plots as it can hold.";
    const own = plots.filter((plot) => isOwn(plot, session)).length;
    if (own < allowed || session.role.value === "host") return undefined;
    return `Each player may have ${allowed === 1 ? "one plot" : `${allowed} plots`} here.`;
  });

  readonly whyNotThere = computed(() => {
    const { scene, game } = this.editor.session;
    // The new plot may arrive just before the answer does, and is not in its own way.
    const area = this.asked.value === undefined ? this.area.value : undefined;
    return area && whyNotThere(area, scene.size.value, game.plots.value);
  });

  readonly canClaim = computed(
    () =>
      this.area.value !== undefined &&
      !this.whyNotThere.value &&
      this.asked.value === undefined &&
      this.editor.session.canEdit.value,
  );

  constructor(private readonly editor: Editor) {
    const { session } = editor;
    session.listen((event) => {
      const asked = this.asked.value;
      if (asked === undefined) return;
      if (event.type === "refused" && event.seq === asked) {
        this.asked.value = undefined;
      } else if (event.type === "applied" && event.seq >= asked) {
        this.asked.value = undefined;
        this.stop();
        session.toasts.tell("have a plot. Other players cannot paint in it.");
      }
    });
    session.listenToResizes(() => (this.area.value = undefined));
  }

  start(): void {
    this.area.value = undefined;
    this.editor.toolbox.choose(this.tool);
  }

  /** Takes up the tool from before. */
  stop(): void {
    const { toolbox } = this.editor;
    const [inHand, before = brush] = toolbox.recent.value;
    if (inHand === this.tool) toolbox.choose(before);
  }

  claim(): void {
    this.editor.toolbox.finishGesture();
    const area = this.area.value;
    if (!area || !this.canClaim.value) return;
    const walled = this.walled.value;
    this.asked.value = this.editor.session.submit({ type: "claim", area, walled });
  }

  /** A drag marks a rectangle, or moves the one that it starts in. A click marks a square. */
  private mark(from: Point): Gesture {
    const { viewport, session } = this.editor;
    const [world, maxCells] = [session.scene.size.value, this.maxCells.value ?? Infinity];
    const before = this.area.value;
    const grabbed = before && covers(before, from) ? before : undefined;
    let hasMoved = false;
    if (!grabbed) this.area.value = draggedArea(from, from, world, maxCells);
    return {
      move: (at) => {
        const to = viewport.cellAt(at);
        hasMoved ||= !isSamePoint(from, to);
        this.area.value = grabbed
          ? movedArea(grabbed, [to[0] - from[0], to[1] - from[1]], world)
          : draggedArea(from, to, world, maxCells);
      },
      finish: () => {
        if (!hasMoved && !grabbed) this.area.value = squareAround(from, world, maxCells);
      },
      cancel: () => (this.area.value = before),
    };
  }
}
