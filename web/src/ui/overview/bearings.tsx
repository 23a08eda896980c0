import { ArrowRight, House } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { middleOf, overlap, wholeOf } from "../../protocol/area";
import { cellsInWords } from "../../protocol/text";
import { positionPing } from "../../social/ping-position";
import { toScreen } from "../../view/camera";
import { gridSpacing } from "../../view/scale-grid";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import "../../styles/bearings.css";

/** A home area that is narrower than this on the screen cannot be made out. */
const SMALLEST_HOME_PX = 16;

/** The scale of an endless world, and the way home once that is out of sight. */
export function Bearings({ editor: { viewport, extensions } }: { editor: Editor }) {
  const goHome = { label: "Go home", shortcut: "Home", icon: House, run: () => viewport.goHome() };
  useMount((stop) => extensions.add({ title: "Endless world", commands: () => [goHome] }, stop));

  const [camera, { freeArea, ratio }] = [viewport.camera.value, viewport.screen.value];
  const spacing = gridSpacing(camera, ratio);
  const home = toScreen(camera, wholeOf(viewport.world.value));
  const isInSight = overlap(home, freeArea) && home.width >= SMALLEST_HOME_PX * ratio;
  const { bearing } = positionPing(middleOf(home), freeArea, 0);
  return (
    <div class="bearings">
      <p style={{ width: `${(spacing * camera.scale) / ratio}px` }}>{cellsInWords(spacing)}</p>
      {!isInSight && (
        <CommandButton command={goHome} class="button">
          {bearing !== undefined && <ArrowRight style={{ rotate: `${bearing}rad` }} />}
        </CommandButton>
      )}
    </div>
  );
}
