import { computed, signal } from "@preact/signals";
import { isFullScreen, setFullScreen } from "../browser/full-screen";
import { watchStored } from "../browser/storage";
import { Guide } from "../guide/guide";
import { PopulationHistory } from "../overview/population-history";
import { Chat } from "../social/chat";
import { Following } from "../social/following";
import { Labelling } from "../social/labelling";
import { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import { CellReader } from "./cell-reader";
import { Copier } from "./copier";
import { Draft } from "./draft";
import { Drawing } from "./drawing";
import { EndOfPast } from "./end-of-past";
import { Extensions, type WorkbenchControls } from "./extensions";
import { Floating } from "./floating";
import { Ghosts } from "./ghosts";
import { Importer } from "./importer";
import { Inspector } from "./inspector";
import { KeyCursor } from "./key-cursor";
import { Pointer } from "./pointer";
import { Previewer } from "./previewer";
import { Selection } from "./selection";
import { takeStartingBrush } from "./starting-brush";
import { Toolbox } from "./toolbox";
import { inspectTool } from "./tools/inspect";
import { ToolSettings } from "./tools/settings";
import { WorldTasks } from "./world-tasks";

/** A section of the drawer. */
export type Panel = "world" | "resize" | "saves" | "view" | "help";

export type PatternDialog = "library" | "export" | "keep";

/** What is this player's alone. It builds the parts, and holds which panels are open. */
export class Editor {
  readonly settings = new ToolSettings();
  readonly extensions = new Extensions();
  readonly draft: Draft;
  readonly viewport: Viewport;
  readonly pointer: Pointer;
  readonly tasks: WorldTasks;
  readonly following: Following;
  readonly population: PopulationHistory;
  readonly chat: Chat;
  readonly labelling: Labelling;
  readonly inspector: Inspector;
  readonly drawing: Drawing;
  readonly selection: Selection;
  readonly floating: Floating;
  readonly copier: Copier;
  readonly importer: Importer;
  readonly toolbox: Toolbox;
  readonly keyCursor: KeyCursor;
  readonly ghosts: Ghosts;
  readonly endOfPast: EndOfPast;
  readonly guide: Guide;
  /** Its code arrives soon after the world shows. */
  readonly workbench = signal<WorkbenchControls>();

  /** Otherwise the bars hold only what a newcomer needs. Keys work either way. */
  readonly showsAllTools = computed(() => watchStored("all-tools") === true);
  readonly rulesAreOpen = signal(false);
  readonly overviewIsOpen = signal(false);
  /** What the spaceship is called that the view stays on. */
  readonly followedShip = signal<string>();
  readonly timelineIsOpen = signal(false);
  readonly drawer = signal<Panel>();
  readonly dialog = signal<PatternDialog>();
  readonly hostingDialog = signal<
    "share" | "people" | "about" | "publish" | "invite" | "assignment"
  >();
  /** Whether the description is shown beside the world, as it is on arrival if the title cuts it. */
  readonly introduction = signal<"due" | "over">();
  /** The drawer or a dialog is open, or will be once its code has arrived. */
  readonly hasOverlay = computed(() =>
    [
      this.drawer,
      this.dialog,
      this.hostingDialog,
      this.importer.mismatch,
      this.importer.ruleFile,
      this.labelling.open,
    ].some((it) => it.value),
  );

  /** Each part is handed only parts that were built before it. */
  constructor(readonly session: Session) {
    this.draft = new Draft(session.origin, session.scene.size);
    const { settings, draft } = this;
    const previewer = new Previewer(session.send);
    this.viewport = new Viewport(session.scene.size, {
      fillsPhone: true,
      palette: session.palette,
      bounds: session.scene.bounds,
    });
    this.pointer = new Pointer(this.viewport, session.scene.size);
    this.tasks = new WorldTasks(session);
    this.following = new Following(session.send, session.roster);
    this.population = new PopulationHistory(session.send);
    this.chat = new Chat(session);
    this.labelling = new Labelling(session, this.chat);
    this.inspector = new Inspector(session, this.pointer.cell);
    this.drawing = new Drawing(session, draft);
    const { viewport, pointer, chat, labelling, inspector, drawing } = this;
    this.selection = new Selection(session, drawing, new CellReader(session, draft, previewer));
    this.floating = new Floating(session, settings, pointer, drawing, this.selection);
    const { selection, floating } = this;
    this.copier = new Copier(session, selection, floating, drawing);
    this.importer = new Importer(session, this.tasks, floating, () => {
      this.closeDrawer();
      this.dialog.value = undefined;
    });
    const editing = { settings, draft, drawing, selection, floating };
    this.toolbox = new Toolbox({
      session,
      viewport,
      pointer,
      chat,
      labelling,
      inspector,
      ...editing,
    });
    this.keyCursor = new KeyCursor(session.scene.size, viewport, pointer, floating, this.toolbox);
    this.ghosts = new Ghosts(session, draft, floating, this.toolbox, previewer);
    this.endOfPast = new EndOfPast(session.rewind);
    this.guide = new Guide(session);
    takeStartingBrush(session, this.toolbox, settings);
    drawing.onSubmit = (intent, { origin }, views) =>
      this.ghosts.holdUntilAnswered(intent, origin, views);
    drawing.onMoved = ({ move, origin }, side) => {
      if (!move) return;
      if (floating.lifted.value) floating.dismiss();
      if (selection.area.value) selection.set(move[side], origin);
    };
    session.listen((event) => this.following.receive(event));
    session.listen((event) => this.population.receive(event));
  }

  open(panel: Panel): void {
    // The other panels act on the present, so that is what should be on show.
    if (panel !== "help" && panel !== "view") this.session.rewind.goTo();
    // The drawer shows the description itself.
    this.introduction.value = "over";
    this.drawer.value = panel;
  }

  openRules(): void {
    this.toolbox.finishGesture();
    this.closeDrawer();
    this.session.rewind.goTo();
    this.rulesAreOpen.value = true;
  }

  closeDrawer(): void {
    this.drawer.value = undefined;
  }

  closeOverlays(): void {
    this.closeDrawer();
    this.dialog.value = undefined;
    this.hostingDialog.value = undefined;
    this.importer.mismatch.value = undefined;
    this.importer.ruleFile.value = undefined;
    this.labelling.open.value = undefined;
  }

  showTimeline(shown: boolean): void {
    this.toolbox.finishGesture();
    this.timelineIsOpen.value = shown;
    if (shown) return;
    this.session.rewind.goTo();
    this.endOfPast.timelineClosed();
  }

  /** What would close the innermost thing that is open, if anything is. */
  wayOut(): (() => void) | undefined {
    const { chat, toolbox, session } = this;
    const workbench = this.workbench.value;
    const outOfExtension = session.trial.value ? undefined : this.extensions.wayOut();
    const innermostFirst: [isOpen: unknown, close: () => void][] = [
      // A browser leaves its own full screen at the first press, whatever else is open.
      [isFullScreen.value, () => setFullScreen(false)],
      [toolbox.areaPicker.asker.value, () => toolbox.areaPicker.cancel()],
      [chat.isAiming.value, () => (chat.isAiming.value = false)],
      [this.labelling.aim.value, () => (this.labelling.aim.value = undefined)],
      [toolbox.tool.value === inspectTool, () => toolbox.inspect(false)],
      // These two may still be on their way, and Esc must not clear the world behind them.
      [this.hasOverlay.value, () => this.closeOverlays()],
      [this.rulesAreOpen.value, () => (this.rulesAreOpen.value = false)],
      [workbench?.hasCard.value, () => workbench?.closeCards()],
      [outOfExtension, () => outOfExtension?.()],
      [this.selection.area.value, () => this.selection.set()],
      [session.rewind.inPast.value, () => session.rewind.goTo()],
      [this.floating.pattern.value, () => this.floating.dismiss()],
      [this.pointer.keyCell.value, () => this.keyCursor.hide()],
      [session.trial.value, () => workbench?.leaveTrial()],
      [this.draft.isOn.value && session.canPaint.value, () => this.drawing.discardDraft()],
      [this.timelineIsOpen.value, () => this.showTimeline(false)],
      [chat.isOpen.value, () => chat.close()],
      [this.following.leader.value, () => this.following.stop()],
      [this.followedShip.value, () => this.viewport.stopTracking()],
      [this.overviewIsOpen.value, () => (this.overviewIsOpen.value = false)],
      [this.guide.prompt.value, () => this.guide.skipAll()],
      // A pattern that is still being read is about to float.
      [this.tasks.current.value, () => {}],
    ];
    return innermostFirst.find(([isOpen]) => isOpen)?.[1];
  }
}
