import { useSignal } from "@preact/signals";
import { Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { repeatUntil } from "../../browser/until";
import { isOn, prefersReducedMotion } from "../../browser/view-settings";
import type { Editor } from "../../editor/editor";
import { runTrial } from "../../net/rules";
import { cellAt, type Point } from "../../protocol/geometry";
import { emptyFrame, PreviewWorld, SIZE, type Start } from "../../rules/preview-world";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { shownColors } from "../../world/palette";
import { type Option, Segments } from "../common/choice";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { PreviewCanvas } from "./preview-canvas";

const FRAME_MS = 100;

type Origin = "sample" | "world" | "empty";

const ORIGINS: Option<Origin>[] = [
  { value: "sample", label: "Sample" },
  { value: "world", label: "World" },
  { value: "empty", label: "Empty" },
];

interface Props {
  editor: Editor;
  model: RuleEditorModel;
  /** The one that is being edited, and that a drag paints. */
  species: number;
}

/** The draft at work, in a small world that only this player sees. */
export function Preview({ editor, model, species }: Props) {
  const { worldId } = editor.session;
  const previewWorld = useMemo(
    () => new PreviewWorld((trial, stop) => runTrial(worldId, trial, stop)),
    [],
  );
  const around = useMemo<Point>(() => cellAt(editor.pointer.focalPoint), []);
  const section = useRef<HTMLElement>(null);
  const origin = useSignal<Origin>("sample");
  const playing = useSignal(!isOn("calm") && !prefersReducedMotion.value);
  const painting = useSignal(false);
  /** What the player painted is tried again with each change of the rules. */
  const painted = useRef<{ cells?: string; speciesCount: number }>(undefined);

  const { draft, report, renamings } = model.checked.value;
  const speciesCount = report.palette?.species.length ?? 0;
  const restart = () => {
    if (report.error) return;
    const empty = emptyFrame(speciesCount);
    const before = painted.current;
    if (before && (speciesCount < before.speciesCount || before.cells?.length !== empty.length)) {
      painted.current = undefined;
    }
    const starts: Record<Origin, Start> = {
      sample: {},
      world: { around },
      empty: { cells: empty },
    };
    const start = painted.current ? { cells: painted.current.cells } : starts[origin.value];
    previewWorld.restart({ rules: draft.preset ?? report.toml, renamings }, start);
  };
  const startAfresh = (from: Origin) => {
    origin.value = from;
    painted.current = undefined;
    restart();
  };
  useLayoutEffect(restart, [report.toml]);

  useMount((unmounted) => {
    let isInView = false;
    const observer = new IntersectionObserver((seen) => (isInView = !!seen.at(-1)?.isIntersecting));
    if (section.current) observer.observe(section.current);
    repeatUntil(unmounted, FRAME_MS, () => {
      if (playing.value && !painting.value && isInView && !document.hidden) previewWorld.advance();
    });
    unmounted.addEventListener("abort", () => {
      observer.disconnect();

      previewWorld.stop();
    });
  });

  const ruleset = model.ruleset.value;
  const toggle = playing.value
    ? { label: "Pause the preview", icon: Pause }
    : { label: "Play the preview", icon: Play };
  const step = () => {
    playing.value = false;
    previewWorld.advance();
  };
  return (
    <section ref={section} class="preview" aria-label="Preview">
      <PreviewCanvas
        frame={previewWorld.frame}
        size={SIZE}
        colors={shownColors(ruleset.species.map(({ color }) => color))}
        isHexagonal={report.palette?.hexagonal}
        painting={painting}
        onPaint={(cell) => {
          previewWorld.paint(cell, species);
          painted.current = { cells: previewWorld.frame.value, speciesCount };
        }}
      />
      <div class="preview-controls">
        <CommandButton command={{ ...toggle, run: () => (playing.value = !playing.value) }} />
        <CommandButton command={{ label: "Step the preview", icon: StepForward, run: step }} />
        <CommandButton
          command={{
            label: "Restart the preview",
            icon: RotateCcw,
            run: () => startAfresh(origin.value),
          }}
        />
        <Segments
          legend="Try it on"
          options={ORIGINS}
          chosen={origin.value}
          onChoose={startAfresh}
        />
      </div>
      {previewWorld.failure.value || report.error ? (
        <p class="note warning">
          {previewWorld.failure.value || "It shows the last rules that worked."}
        </p>
      ) : (
        <p class="note">
          Drag in it to paint{" "}
          {ruleset.family ? (
            <SpeciesSelect model={model} chosen={species} />
          ) : (
            <>
              <b>{ruleset.species[species]?.name}</b>.
            </>
          )}{" "}
          <span class="preview-clock">Generation {previewWorld.generation}</span>
        </p>
      )}
    </section>
  );
}

/** For rules that are edited as text, and so have no list of species to choose from. */
function SpeciesSelect({ model, chosen }: { model: RuleEditorModel; chosen: number }) {
  return (
    <select
      aria-label="Species to paint"
      value={chosen}
      onChange={({ currentTarget }) => (model.chosen.value = Number(currentTarget.value))}
    >
      {model.ruleset.value.species.map(({ name }, number) => (
        <option key={name} value={number}>
          {name}
        </option>
      ))}
    </select>
  );
}
