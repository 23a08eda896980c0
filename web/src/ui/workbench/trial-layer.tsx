import { computed, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { effectUntil } from "../../browser/until";
import { UPRIGHT } from "../../protocol/orientation";
import { type GhostView, showGhosts, upright } from "../../view/ghost-layer";
import type { Trial } from "../../workbench/trial";
import { useMount } from "../common/hooks";
import type { PartProps } from "./props";

/** The trial's cells, in full colour over the greyed world. */
export function TrialLayer({ workbench, trial }: PartProps & { trial: Trial }) {
  const { editor, trying } = workbench;
  const canvas = useRef<HTMLCanvasElement>(null);
  useMount((stop) => {
    // What was drawn stays on show until the server has answered, or it would blink.
    const drawn = signal<GhostView[]>([]);
    editor.drawing.onTried = (views = editor.ghosts.views.peek()) => {
      drawn.value = [...drawn.value, ...views];
    };
    effectUntil(stop, () => {
      if (trial.isSettled.value) drawn.value = [];
    });
    const views = computed(() => {
      const ghost = trial.shown.value?.ghost;
      return [
        ...trying.replaced.value.map((area) => ({ area, orientation: UPRIGHT, erases: true })),
        ...(ghost ? [upright(ghost)] : []),
        ...drawn.value,
      ];
    });
    if (canvas.current)
      showGhosts(canvas.current, views, editor.session.palette, editor.viewport, stop);
  });
  return <canvas ref={canvas} class="trial-cells" />;
}
