import { computed, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { effectUntil } from "../../browser/until";
import type { Area } from "../../protocol/generated";
import { UPRIGHT } from "../../protocol/orientation";
import { type GhostView, showGhosts, upright } from "../../view/ghost-layer";
import { useMount } from "../common/hooks";
import type { PartProps } from "./props";

/**
 * Lies between the world and the see-through ghosts. It shows a trial's cells, and hides the cells
 * of an advanced selection, which would blur its new phase.
 */
export function OpaqueLayer({ workbench: { editor, trying } }: PartProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useMount((stop) => {
    const { session, floating, drawing, ghosts } = editor;
    // What was drawn stays on show until the server has answered, or it would blink.
    const drawn = signal<GhostView[]>([]);
    drawing.onTried = (views = ghosts.views.peek()) => {
      drawn.value = [...drawn.value, ...views];
    };
    effectUntil(stop, () => {
      if (trying.trial.value?.isSettled.value !== false) drawn.value = [];
    });
    const views = computed(() => {
      const cells = trying.trial.value?.shown.value?.ghost;
      const lifted = floating.advanced.value && floating.lifted.value;
      return [
        ...trying.replaced.value.map(emptied),
        ...(cells ? [upright(cells)] : []),
        ...drawn.value,
        ...(lifted && !session.rewind.inPast.value ? [emptied(lifted.from)] : []),
      ];
    });
    if (canvas.current) showGhosts(canvas.current, views, session.palette, editor.viewport, stop);
  });
  return <canvas ref={canvas} class="opaque-ghosts" />;
}

function emptied(area: Area): GhostView {
  return { area, orientation: UPRIGHT, erases: true };
}
