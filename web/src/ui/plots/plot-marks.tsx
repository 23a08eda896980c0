import { computed } from "@preact/signals";
import { Lock } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { isOwn } from "../../plots/ownership";
import { covers, overlap } from "../../protocol/area";
import type { Area } from "../../protocol/generated";
import { toElement, toScreen, visibleCells } from "../../view/camera";
import type { Viewport } from "../../view/viewport";
import { closedPlots } from "../../world/plot-access";
import { claimingOf } from "./claiming";
import "../../styles/plots/marks.css";

/** A box is cut off this far outside the screen, where its border does not show. */
const BEYOND_SCREEN_PX = 8;
const NARROWEST_NAMED_PX = 36;

/** The plots over their cells, and the one that is being marked. */
export function PlotMarks({ editor }: { editor: Editor }) {
  const { session, viewport, toolbox, floating } = editor;
  const claiming = claimingOf(editor);
  const aimedAt = useMemo(() => computed(() => closedPlotAimedAt(editor)), [editor]).value;
  if (session.rewind.inPast.value) return null;

  const closed = new Set(closedPlots(session));
  const wallsStand = session.world.value?.plots?.walls !== false;
  const paints = !!toolbox.active.value.tool.settings;
  const inHand = floating.area.value;
  const marked = claiming.isOn.value && claiming.area.value;
  const markedBox = marked && boxOf(marked, viewport);

  return (
    <div class="plot-marks" aria-hidden="true">
      {session.game.plots.value.map((plot) => {
        const box = boxOf(plot.area, viewport);
        if (!box) return null;
        const isClosed = closed.has(plot);
        const isInTheWay = plot.id === aimedAt || (!!inHand && !!overlap(inHand, plot.area));
        return (
          <div
            key={plot.id}
            class="plot"
            style={{ ...inPixels(box), "--color": plot.owner.color }}
            data-walled={plot.walled && wallsStand}
            data-refuses={isClosed && paints}
            data-striped={isClosed && isInTheWay}
          >
            {(box.width >= NARROWEST_NAMED_PX || plot.id === aimedAt) && (
              <span>
                {isClosed && <Lock />}
                <bdi>{isOwn(plot, session) ? "Your plot" : plot.owner.name}</bdi>
              </span>
            )}
          </div>
        );
      })}
      {markedBox && (
        <div
          class="plot marked"
          style={inPixels(markedBox)}
          data-walled={claiming.walled.value}
          data-striped={!!claiming.whyNotThere.value}
        />
      )}
    </div>
  );
}

function closedPlotAimedAt({ session, pointer, toolbox }: Editor): number | undefined {
  const cell = toolbox.active.value.tool.settings && pointer.cell.value;
  return cell && closedPlots(session).find(({ area }) => covers(area, cell))?.id;
}

/** In CSS pixels, if any of it is on the screen. */
function boxOf(cells: Area, { camera, screen, world }: Viewport): Area | undefined {
  const { width, height, ratio } = screen.value;
  const beyond = BEYOND_SCREEN_PX * ratio;
  const shown = { x: -beyond, y: -beyond, width: width + 2 * beyond, height: height + 2 * beyond };
  const part = overlap(cells, visibleCells(camera.value, world.value, screen.value));
  const box = camera.value.hexagonal
    ? part && toElement(camera.value, part)
    : overlap(toScreen(camera.value, cells), shown);
  return (
    box && {
      x: box.x / ratio,
      y: box.y / ratio,
      width: box.width / ratio,
      height: box.height / ratio,
    }
  );
}

function inPixels({ x, y, width, height }: Area) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
