import { batch, computed, signal } from "@preact/signals";
import { PopulationHistory } from "../overview/population-history";
import { middleOf } from "../protocol/area";
import type { Figure, Intent } from "../protocol/generated";
import { cellAt, middleOfCell, type Point } from "../protocol/geometry";
import { Chat } from "../social/chat";
import { Following } from "../social/following";
import { visibleCells } from "../view/camera";
import type { Preview } from "../view/guide-layer";
import { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import { Draft } from "./draft";
import { Floating } from "./floating";
import { Ghosts } from "./ghosts";
import { Importer } from "./importer";
import { Inspector } from "./inspector";
import { KeyCursor } from "./key-cursor";
import { fitsInRequest } from "./previewer";
import { Selection } from "./selection";
import { brush } from "./tools/brushes";
import { hand } from "./tools/hand";
import { inspectTool } from "./tools/inspect";
import { pingTool } from "./tools/pickers";
import { place, select } from "./tools/select";
import { randomUint32, ToolSettings } from "./tools/settings";
import { EMPTY_SPACE, type Gesture, type Tool } from "./tools/tool";
import { WorldTasks } from "./world-tasks";

/** A section of the drawer. */
export type Panel = "world" | "resize" | "saves" | "view" | "help";

export type PatternDialog = "library" | "export" | "keep";

/** What is this player's alone: the tool in hand, the view, and the gesture under way. */
export class Editor {
  readonly viewport: Viewport;
  readonly tasks: WorldTasks;
  readonly following: Following;
  readonly population: PopulationHistory;
  readonly chat: Chat;
  readonly ghosts: Ghosts;
  readonly inspector: Inspector;
  readonly settings = new ToolSettings();
  readonly draft = new Draft();
  readonly selection: Selection = new Selection(this);
  readonly floating: Floating = new Floating(this);
  readonly importer: Importer = new Importer(this);
  readonly keyCursor: KeyCursor = new KeyCursor(this);

  /** Each tool that was chosen, the latest first. */
  readonly recentTools = signal([brush]);
  /** By name, as numbers change with the rules. */
  private readonly speciesName = signal<string>();
  readonly species = computed(() => {
    const all = this.session.palette.value?.species ?? [];
    const number = all.findIndex(({ name }) => name === this.speciesName.value);
    return number < 0 ? 1 : number;
  });
  readonly rulesAreOpen = signal(false);
  readonly drawer = signal<Panel>();
  readonly dialog = signal<PatternDialog>();
  readonly hostingDialog = signal<"share" | "people">();
  /** The drawer or a dialog is open, or will be once its code has arrived. */
  readonly hasOverlay = computed(() =>
    [this.drawer, this.dialog, this.hostingDialog, this.importer.mismatch].some(
      ({ value }) => value,
    ),
  );
  readonly overviewIsOpen = signal(false);
  readonly timelineIsOpen = signal(false);
  /** Where the pointer is over the stage, in CSS pixels. */
  readonly pointer = signal<Point>();
  readonly gesture = signal<Gesture & { tool: Tool; species: number }>();

  /** Those who cannot paint can still look around, and select what they want to copy. */
  readonly tool = computed<Tool>(() => {
    if (this.chat.isAiming.value) return pingTool;
    const [chosen = brush] = this.recentTools.value;
    const canPaint = this.session.canPaint.value;
    if (canPaint && this.floating.pattern.value) return place;
    if (this.inspector.isOn.value) return inspectTool;
    return canPaint || chosen === select ? chosen : hand;
  });

  /** The tool in use and its species, which the mouse button can override for one gesture. */
  readonly active = computed(() => {
    const tool = this.tool.value;
    return this.gesture.value ?? { tool, species: tool.species ?? this.species.value };
  });

  /** Where the pointer or the keyboard's cursor is in the world, in cells. */
  readonly pointedAt = computed<Point | undefined>(() => {
    const cell = this.keyCursor.cell.value;
    if (cell) return middleOfCell(cell);
    return this.pointer.value && this.viewport.toWorld(this.pointer.value);
  });

  readonly pointedCell = computed(() => this.pointedAt.value && cellAt(this.pointedAt.value));

  readonly preview = computed<Preview | undefined>(() => {
    const { tool, species } = this.active.value;
    const spans = this.pointedCell.value && tool.preview?.(this, this.pointedCell.value);
    const color = this.session.palette.value?.species[species]?.color;
    return spans && color ? { spans, color } : undefined;
  });

  constructor(readonly session: Session) {
    this.viewport = new Viewport(session.scene.size);
    this.tasks = new WorldTasks(session);
    this.following = new Following(session.send, session.roster);
    this.population = new PopulationHistory(session.send);
    session.listen((event) => this.following.receive(event));
    session.listen((event) => this.population.receive(event));
    this.chat = new Chat(session);
    this.inspector = new Inspector(session, this.pointedCell);
    this.ghosts = new Ghosts(this);
  }

  /** Where the player points, or else the middle of what they see. */
  get focalPoint(): Point {
    const { camera, screen } = this.viewport;
    const seen = visibleCells(camera.value, this.session.scene.size.value, screen.value);
    return this.pointedAt.value ?? middleOf(seen);
  }

  /** The cell under a point in CSS pixels. */
  cellAt(at: Point): Point {
    return cellAt(this.viewport.toWorld(at));
  }

  /** The mouse or a pen moved, and so takes over from the keyboard. */
  point(at: Point): void {
    this.keyCursor.hide();
    this.pointer.value = at;
    this.floating.follow(this.viewport.toWorld(at));
  }

  chooseTool(tool: Tool): void {
    this.finishGesture();
    this.floating.dismiss();
    this.chat.isAiming.value = false;
    this.inspector.isOn.value = false;
    if (tool !== select && tool !== hand) this.selection.set();
    this.recentTools.value = [...new Set([tool, ...this.recentTools.value])];
  }

  chooseSpecies(number: number): void {
    this.chooseSpeciesNamed(this.session.palette.value?.species[number]?.name);
  }

  /** Also takes up the last tool that can paint with it. */
  chooseSpeciesNamed(name: string | undefined): void {
    this.speciesName.value = name;
    const paints = (tool: Tool) => tool.settings && tool.species === undefined;
    const tool = this.recentTools.value.find(paints) ?? brush;
    if (tool !== this.tool.value) this.chooseTool(tool);
  }

  open(panel: Panel): void {
    // The other panels act on the present, so that is what should be on show.
    if (panel !== "help" && panel !== "view") this.session.rewind.goTo();
    this.drawer.value = panel;
  }

  openRules(): void {
    this.finishGesture();
    this.closeDrawer();
    this.session.rewind.goTo();
    this.rulesAreOpen.value = true;
  }

  inspect(isOn: boolean): void {
    this.finishGesture();
    if (isOn) this.floating.dismiss();
    this.inspector.isOn.value = isOn;
  }

  closeDrawer(): void {
    this.drawer.value = undefined;
  }

  closeOverlays(): void {
    this.closeDrawer();
    this.dialog.value = undefined;
    this.hostingDialog.value = undefined;
    this.importer.mismatch.value = undefined;
  }

  showTimeline(shown: boolean): void {
    this.finishGesture();
    this.timelineIsOpen.value = shown;
    if (!shown) this.session.rewind.goTo();
  }

  /** Ends the innermost thing that is going on, and tells whether there was one. */
  backOut(): boolean {
    if (this.gesture.value) this.cancelGesture();
    else if (this.chat.isAiming.value) this.chat.isAiming.value = false;
    else if (this.tool.value === inspectTool) this.inspect(false);
    // These two are still on their way, and Esc must not clear the world behind them.
    else if (this.hasOverlay.value) this.closeOverlays();
    else if (this.rulesAreOpen.value) this.rulesAreOpen.value = false;
    else if (this.selection.area.value) this.selection.set();
    else if (this.session.rewind.inPast.value) this.session.rewind.goTo();
    else if (this.floating.pattern.value) this.floating.dismiss();
    else if (this.keyCursor.cell.value) this.keyCursor.hide();
    else if (this.draft.isOn.value) this.draft.discard();
    else if (this.timelineIsOpen.value) this.showTimeline(false);
    else if (this.chat.isOpen.value) this.chat.close();
    else if (this.following.stop()) return true;
    else if (this.overviewIsOpen.value) this.overviewIsOpen.value = false;
    // A pattern that is still being read is about to float.
    else return this.tasks.current.value !== undefined;
    return true;
  }

  beginGesture(at: Point, { tool = this.tool.value, erase = false } = {}): void {
    this.finishGesture();
    const species = erase ? EMPTY_SPACE : (tool.species ?? this.species.value);
    this.gesture.value = { ...tool.begin(this, at, species), tool, species };
  }

  finishGesture(): void {
    const gesture = this.gesture.value;
    if (!gesture) return;
    batch(() => {
      this.gesture.value = undefined;
      gesture.finish?.();
      this.settings.seed.value = randomUint32();
    });
  }

  cancelGesture(): void {
    this.gesture.value?.cancel?.();
    this.gesture.value = undefined;
  }

  /** Figures go into the draft if that is on, and otherwise into the world. */
  draw(figures: Figure[]): void {
    if (!this.draft.isOn.value) this.land(figures);
    else if (figures.length > 0 && !this.draft.add(figures)) {
      this.session.toasts.warn("The draft has no room for that. Land it first.");
    }
  }

  landDraft(): void {
    batch(() => this.land(this.draft.take()));
  }

  private land(figures: Figure[]): void {
    if (figures.length === 0) return;
    const intent: Intent = { type: "draw", figures };
    if (!fitsInRequest(figures)) this.session.toasts.warn("That is too much to draw at once.");
    else if (this.session.submit(intent)) this.ghosts.holdUntilAnswered(intent);
  }
}
