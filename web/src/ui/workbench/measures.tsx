import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { repeatUntil } from "../../browser/until";
import type { Editor } from "../../editor/editor";
import { middleOf } from "../../protocol/area";
import type { Area, Ghost } from "../../protocol/generated";
import { runsOf } from "../../protocol/ghost";
import { EMPTY_SPACE } from "../../protocol/planes";
import { withSign } from "../../workbench/generation-text";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import type { PartProps } from "./props";

/** Counting a large selection in every frame would slow the page. */
const COUNT_MS = 150;

export function SelectionMeasures({ workbench }: PartProps) {
  const { editor } = workbench;
  const count = useSignal<number>();
  useMount((stop) => {
    const { selection, session, draft } = editor;
    let counted: unknown[] = [];
    const recount = () => {
      const area = selection.area.value;
      const inputs = [
        area,
        workbench.trying.trial.value?.shown.value ?? session.scene.revision.value,
        session.game.plan.value,
        draft.steps.value,
      ];
      if (inputs.every((input, index) => input === counted[index])) return;
      count.value = area && countIn(editor, area);
      if (count.value !== undefined) counted = inputs;
    };
    recount();
    repeatUntil(stop, COUNT_MS, recount);
  });
  const area = editor.selection.area.value;
  return area ? <Measures workbench={workbench} area={area} count={count.value} /> : null;
}

export function FloatingMeasures({ workbench }: PartProps) {
  const { floating } = workbench.editor;
  const [area, box] = [floating.area.value, floating.firstBox.value];
  const ghost = floating.stamp.value?.ghost;
  const count = useMemo(() => (ghost?.scale === 1 ? populationOf(ghost) : undefined), [ghost]);
  const from = floating.lifted.value?.from;
  const advanced = floating.advanced.value?.generations;
  if (!area || !box) return null;
  return (
    <Measures
      workbench={workbench}
      area={area}
      count={count}
      offset={from && offsetOf(from, box)}
      advanced={advanced}
    />
  );
}

interface MeasuresProps extends PartProps {
  area: Area;
  count?: number;
  offset?: string;
  advanced?: number;
}

/** Its buttons stay where they are when a press lifts the selection and the options change. */
function Measures({ workbench, area, count, offset, advanced }: MeasuresProps) {
  const { retreat, advance, advanceBy } = workbench.commands();
  const row = useAboveTimeline(workbench.editor.timelineIsOpen.value);
  return (
    <div class="measures" ref={row}>
      <p>
        <span>
          <b>
            {area.width} × {area.height}
          </b>{" "}
          at{" "}
          <b>
            {area.x}, {area.y}
          </b>
        </span>{" "}
        {count !== undefined && (
          <span>
            <b>{count.toLocaleString()}</b> {count === 1 ? "cell" : "cells"}
          </span>
        )}
      </p>
      <CommandButton command={retreat} />
      <CommandButton command={advance} />
      <CommandButton command={advanceBy} />
      <p class="changes">
        <span>
          advanced <b>{(advanced ?? 0).toLocaleString()}</b>
        </span>{" "}
        {offset && (
          <span>
            moved <b>{offset}</b>
          </span>
        )}
      </p>
    </div>
  );
}

/** The row lies just above the options, which is where an open timeline is. */
function useAboveTimeline(isOpen: boolean) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const topOf = (bar?: Element | null) => bar?.getBoundingClientRect().top ?? 0;
    const timeline = isOpen ? document.querySelector(".timeline") : null;
    const lift = timeline ? topOf(row.current?.parentElement) - topOf(timeline) : 0;
    row.current?.style.setProperty("margin-bottom", `${Math.max(lift, 0)}px`);
  }, [isOpen]);
  return row;
}

/** Measured between middles, so that a turn alone is no move. */
function offsetOf(from: Area, to: Area): string | undefined {
  const [[x, y], [toX, toY]] = [middleOf(from), middleOf(to)];
  const by = [Math.trunc(toX - x), Math.trunc(toY - y)];
  return by.some(Boolean) ? by.map(withSign).join(", ") : undefined;
}

/** Nothing if the cells are on their way, or too many to read. */
function countIn({ selection }: Editor, area: Area): number | undefined {
  try {
    const cells = selection.reader.read(area)?.cells;
    return cells?.reduce((count, species) => count + Number(species !== EMPTY_SPACE), 0);
  } catch {
    return undefined;
  }
}

function populationOf(ghost: Ghost): number {
  let count = 0;
  for (const { start, end, value } of runsOf(ghost)) if (value > 1) count += end - start;
  return count;
}
