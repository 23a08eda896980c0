import { batch, computed, signal } from "@preact/signals";
import type { Figure } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { EMPTY_SPACE } from "../protocol/planes";
import { spansOutside } from "../protocol/spans-outside";
import type { Preview } from "../view/guide-layer";
import { closedPlots } from "../world/plot-access";
import { AreaPicker } from "./tools/area-picker";
import { brush } from "./tools/brushes";
import { hand } from "./tools/hand";
import { inspectTool } from "./tools/inspect";
import { labelTool, pingTool } from "./tools/pickers";
import { place, select } from "./tools/select";
import { randomUint32 } from "./tools/settings";
import type { Gesture, Tool, ToolContext } from "./tools/tool";

/** The tool and the species in hand, and the gesture that is under way. */
export class Toolbox {
  /** Each tool that was chosen, the latest first. */
  readonly recent = signal([brush]);
  readonly gesture = signal<Gesture & { tool: Tool; species: number }>();
  readonly areaPicker = new AreaPicker();
  /** By name, as numbers change with the rules. */
  private readonly speciesName = signal<string>();
  private readonly context: ToolContext;

  readonly species = computed(() => {
    const all = this.context.session.palette.value?.species ?? [];
    const number = all.findIndex(({ name }) => name === this.speciesName.value);
    return number < 0 ? 1 : number;
  });

  /** Those who cannot paint can still look around, and select what they want to copy. */
  readonly tool = computed<Tool>(() => {
    const { session, chat, labelling, floating, inspector } = this.context;
    if (this.areaPicker.asker.value) return this.areaPicker.tool;
    if (chat.isAiming.value) return pingTool;
    if (labelling.aim.value) return labelTool;
    const [chosen = brush] = this.recent.value;
    const canPaint = session.canPaint.value;
    if (canPaint && floating.pattern.value) return place;
    if (inspector.isOn.value) return inspectTool;
    return canPaint || chosen === select ? chosen : hand;
  });

  /** The tool in use and its species, which the mouse button can override for one gesture. */
  readonly active = computed(() => {
    const tool = this.tool.value;
    return this.gesture.value ?? { tool, species: tool.species ?? this.species.value };
  });

  readonly preview = computed<Preview | undefined>(() => {
    const { tool, species } = this.active.value;
    const cell = this.context.pointer.cell.value;
    const spans = cell && tool.preview?.(this.context, cell, this.gesture.value !== undefined);
    const color = this.context.session.palette.value?.species[species]?.color;
    const closed = closedPlots(this.context.session).map(({ area }) => area);
    return spans && color ? { spans: spansOutside(spans, closed), color } : undefined;
  });

  constructor(parts: Omit<ToolContext, "chooseSpecies">) {
    this.context = { ...parts, chooseSpecies: (number) => this.chooseSpecies(number) };
  }

  /** What a press would draw, where only the server can tell. */
  hovered(): Figure[] {
    const { hover } = this.tool.value;
    const cell = hover && !this.gesture.value && this.context.pointer.cell.value;
    return cell ? hover(this.context, cell, this.species.value) : [];
  }

  choose(tool: Tool): void {
    const { chat, labelling, floating, inspector, selection } = this.context;
    this.finishGesture();
    floating.dismiss();
    this.areaPicker.cancel();
    chat.isAiming.value = false;
    labelling.aim.value = undefined;
    inspector.isOn.value = false;
    if (tool !== select && tool !== hand) selection.set();
    this.recent.value = [...new Set([tool, ...this.recent.value])];
  }

  chooseSpecies(number: number): void {
    this.chooseSpeciesNamed(this.context.session.palette.value?.species[number]?.name);
  }

  /** Also takes up the last tool that can paint with it. */
  chooseSpeciesNamed(name: string | undefined): void {
    this.speciesName.value = name;
    const paints = (tool: Tool) => tool.settings && tool.species === undefined;
    const tool = this.recent.value.find(paints) ?? brush;
    if (tool !== this.tool.value) this.choose(tool);
  }

  inspect(isOn: boolean): void {
    this.finishGesture();
    if (isOn) this.context.floating.dismiss();
    this.context.inspector.isOn.value = isOn;
  }

  beginGesture(at: Point, { tool = this.tool.value, erase = false } = {}): void {
    this.finishGesture();
    const species = erase ? EMPTY_SPACE : (tool.species ?? this.species.value);
    this.gesture.value = { ...tool.begin(this.context, at, species), tool, species };
  }

  finishGesture(): void {
    const gesture = this.gesture.value;
    if (!gesture) return;
    batch(() => {
      this.gesture.value = undefined;
      gesture.finish?.();
      this.context.settings.seed.value = randomUint32();
    });
  }

  cancelGesture(): void {
    this.gesture.value?.cancel?.();
    this.gesture.value = undefined;
  }
}
