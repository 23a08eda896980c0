import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { allCommands } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { shareCursor } from "../../editor/share-cursor";
import { listenToKeyboard } from "../../input/keyboard";
import { listenToPointer } from "../../input/pointer";
import { listenToTransfers } from "../../input/transfer";
import { listenToWheel } from "../../input/wheel";
import { toScreen } from "../../view/camera";
import { showCells } from "../../view/cell-layer";
import { showGhosts } from "../../view/ghost-layer";
import { showGuides } from "../../view/guide-layer";
import { watchScreen } from "../../view/screen";
import { useMount } from "../common/hooks";
import { Markers } from "../editor/markers";
import { Cursors } from "./cursors";

interface Props {
  editor: Editor;
  /** The part of the window that the controls leave free. */
  clearing: RefObject<HTMLElement | null>;
}

/** The world itself, behind all the controls: where it is drawn, and where input arrives. */
export function Stage({ editor, clearing }: Props) {
  const { session, viewport } = editor;
  const stage = useRef<HTMLDivElement>(null);
  const cells = useRef<HTMLDivElement>(null);
  const ghosts = useRef<HTMLCanvasElement>(null);
  const guides = useRef<HTMLCanvasElement>(null);

  useMount((stop) => {
    if (!stage.current || !cells.current || !clearing.current) return;
    if (!ghosts.current || !guides.current) return;
    watchScreen(stage.current, clearing.current, (size) => (viewport.screen.value = size), stop);
    showCells(cells.current, session, viewport, stop);
    showGhosts(ghosts.current, editor.ghosts.views, session.palette, viewport, stop);
    showGuides(guides.current, session.scene, viewport, editor.preview, stop);
    listenToPointer(stage.current, editor, stop);
    listenToWheel(stage.current, viewport, stop);
    listenToTransfers(editor, stop);
    editor.ghosts.start(stop);
    listenToKeyboard(stage.current, editor, () => allCommands(editor), stop);
    shareCursor(editor, stop);
  });

  return (
    <div
      ref={stage}
      class="stage"
      role="application"
      aria-label="Canvas. The arrow keys move a cursor, X clicks, and Z starts or ends a drag."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is painted on by keyboard
      tabIndex={0}
      style={{ cursor: editor.active.value.tool.cursor }}
    >
      <div ref={cells} class="cells" />
      <canvas ref={ghosts} class="ghosts" />
      <canvas ref={guides} />
      <Outline editor={editor} />
    </div>
  );
}

/** A box over exactly the world. What is in it is placed by `--cell`, the width of one cell. */
function Outline({ editor }: { editor: Editor }) {
  const { session, viewport } = editor;
  const camera = viewport.camera.value;
  const world = session.scene.size.value;
  const { x, y, width, height } = toScreen(camera, { x: 0, y: 0, ...world });
  const px = (devicePixels: number) => `${devicePixels / viewport.screen.value.ratio}px`;
  const box = { left: px(x), top: px(y), width: px(width), height: px(height) };
  return (
    <div
      class="outline"
      role="img"
      aria-label={`The world, ${world.width} by ${world.height} cells`}
      style={{ ...box, "--cell": px(camera.scale) }}
    >
      <Markers editor={editor} />
      {!session.rewind.inPast.value && <Cursors roster={session.roster} />}
    </div>
  );
}
