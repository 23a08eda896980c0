import { computed, signal, untracked } from "@preact/signals";
import { isTouchDevice } from "../../browser/touch";
import { effectUntil } from "../../browser/until";
import type { Editor } from "../../editor/editor";
import { LookAhead } from "../../match/look-ahead";
import { cellsOf, closeUpOf, hasLoneCells } from "../../match/pictures";
import { type Seed, seedsFor } from "../../match/seeds";
import { middleOf } from "../../protocol/area";
import { EMPTY_SPACE } from "../../protocol/planes";

/** A finger cannot pick out a smaller cell, and a mouse none of half that. In CSS pixels. */
const SMALLEST_CELL_PX = 13;

/** The options of a seed in hand lie over so many rows of such cells. */
const OPTIONS_ROWS = 3;

const views = new WeakMap<Editor, MatchView>();

/** The panel and the marks are loaded apart, and share this. */
export function matchViewOf(editor: Editor): MatchView {
  const view = views.get(editor) ?? new MatchView(editor);
  views.set(editor, view);
  return view;
}

/** What one player sees of a match, beyond what the server says. */
export class MatchView {
  readonly lookAhead: LookAhead;
  /** The player has asked to see all of the arena in this round. */
  readonly wantsWholeArena = signal(false);
  /** Ready was pressed with a plan that would lose at once. */
  readonly isAskedAboutEmptyPlan = signal(false);

  private readonly game = computed(() => this.editor.session.game);
  readonly own = computed(() => this.game.value.plan.value?.team);
  private readonly species = computed(() => this.game.value.team.value?.species);

  readonly budgetLeft = computed(() => {
    const { team, plan } = this.game.value;
    return (team.value?.budget ?? 0) - (plan.value?.spent ?? 0);
  });

  readonly seeds = computed(() => {
    const [own, species] = [this.own.value, this.species.value];
    const palette = this.editor.session.palette.value;
    return own !== undefined && species && palette ? seedsFor(own, species, palette) : [];
  });

  readonly seedInHand = computed(() =>
    this.seeds.value.find(
      ({ stamp }) => stamp.pattern === this.editor.floating.stamp.value?.pattern,
    ),
  );

  readonly plansLoneCells = computed(() => {
    const { game, scene } = this.editor.session;
    const life = game.match.value?.teams.map(({ species }) => species) ?? [];
    const planned = cellsOf(game.plan.value?.cells).filter((it) => life.includes(it.species));
    return hasLoneCells(planned, (cell) => life.includes(scene.speciesAt(cell) ?? EMPTY_SPACE));
  });

  /** How many cells fit on the screen at a size that can be hit. */
  private readonly room = computed(() => {
    const { freeArea, ratio } = this.editor.viewport.screen.value;
    const cell = SMALLEST_CELL_PX * ratio * (isTouchDevice() ? 1 : 0.5);
    return { width: Math.floor(freeArea.width / cell), height: Math.floor(freeArea.height / cell) };
  });

  readonly needsCloseUp = computed(() => {
    const [room, world] = [this.room.value, this.editor.session.scene.size.value];
    return room.width < world.width || room.height < world.height;
  });

  constructor(readonly editor: Editor) {
    this.lookAhead = new LookAhead(editor.session);
  }

  /** Nothing for a species that this player cannot place. */
  costOf(species: number): number | undefined {
    const price = this.game.value.match.value?.prices.find((it) => it.species === species);
    return species === this.species.value ? 1 : price?.cost;
  }

  /** Takes it in hand, or puts it away. */
  toggleSeed(seed: Seed): void {
    const { floating, pointer, viewport, session } = this.editor;
    const home = session.game.team.value?.home;
    this.lookAhead.stop();
    if (this.seedInHand.value === seed || !home) {
      floating.dismiss();
      return;
    }
    floating.hold({ stamp: seed.stamp, repeats: true });
    if (pointer.keyCell.value) return;
    floating.moveTo(middleOf(this.needsCloseUp.value ? viewport.area.value : home));
  }

  /** Keeps the tools and the view in step with the match. */
  start(stop: AbortSignal): void {
    const { session, toolbox, floating, selection } = this.editor;
    const { match, plan, takesCells } = session.game;
    const onChange = (read: () => unknown, act: () => void) => {
      const watched = computed(read);
      effectUntil(stop, () => {
        watched.value;
        untracked(act);
      });
    };
    stop.addEventListener("abort", () => this.lookAhead.stop());

    onChange(
      () => session.palette.value && this.species.value,
      () => this.species.value && toolbox.chooseSpecies(this.species.value),
    );
    onChange(
      () => `${match.value?.phase === "running"} ${plan.value?.cells?.runs}`,
      () => {
        this.lookAhead.stop();
        const seed = this.seedInHand.value;
        // With no mouse to follow, it would lie on the one just planted, which would look unplaced.
        if (seed && (isTouchDevice() || seed.cost > this.budgetLeft.value)) floating.dismiss();
      },
    );
    onChange(
      () => takesCells.value,
      () => {
        this.wantsWholeArena.value = false;
        this.isAskedAboutEmptyPlan.value = false;
        if (takesCells.value) return;
        toolbox.finishGesture();
        floating.dismiss();
        selection.set();
      },
    );
    // A rematch must not begin behind the replay.
    onChange(
      () => match.value?.first_generation,
      () => match.value?.first_generation && match.value.phase !== "over" && session.rewind.goTo(),
    );
    onChange(
      () => this.isCloseUp() && `${this.room.value.width} ${this.room.value.height}`,
      () => this.frame(),
    );
  }

  private isCloseUp(): boolean {
    const { takesCells, plan } = this.game.value;
    const isPlanning = takesCells.value && !!plan.value?.ground && !this.lookAhead.isOn.value;
    return isPlanning && this.needsCloseUp.value && !this.wantsWholeArena.value;
  }

  private frame(): void {
    const { viewport, session } = this.editor;
    const ground = cellsOf(session.game.plan.value?.ground);
    const { width, height } = this.room.value;
    const closeUp = this.isCloseUp() && closeUpOf(ground, { width, height: height - OPTIONS_ROWS });
    if (closeUp) viewport.show({ ...closeUp, height: closeUp.height + OPTIONS_ROWS });
    else if (this.needsCloseUp.value) viewport.fit();
  }
}
