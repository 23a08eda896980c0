import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { allCommands } from "../../commands/all";
import { dropStaleSpecies } from "../../editor/drop-stale-species";
import type { Editor } from "../../editor/editor";
import { followResizes } from "../../editor/follow-resizes";
import { keepDraft } from "../../editor/keep-draft";
import { listenToClipboardAndDrop } from "../../input/clipboard-and-drop";
import { listenToEscape } from "../../input/escape";
import { listenToKeyboard } from "../../input/keyboard";
import { listenToPointer } from "../../input/pointer";
import { listenToWheel } from "../../input/wheel";
import { shareCursor } from "../../social/share-cursor";
import { showCells } from "../../view/cell-layer";
import { showGhosts } from "../../view/ghost-layer";
import { showGuides } from "../../view/guide-layer";
import { watchScreen } from "../../view/screen";
import { useMount } from "../common/hooks";
import { Markers } from "../editor/markers";
import { Pings } from "../social/pings";
import { Cursors } from "./cursors";
import { GameMarks } from "./game-parts";
import { Labels } from "./labels";
import { LazySeams } from "./lazy-seams";
import { Outline } from "./outline";

interface Props {
  editor: Editor;
  /** The part of the screen that the controls leave free. */
  freeArea: RefObject<HTMLElement | null>;
}

/** The world itself, behind all the controls: where it is drawn, and where input arrives. */
export function Stage({ editor, freeArea }: Props) {
  const { session, viewport } = editor;
  const stage = useRef<HTMLDivElement>(null);
  const cells = useRef<HTMLDivElement>(null);
  const ghosts = useRef<HTMLCanvasElement>(null);
  const guides = useRef<HTMLCanvasElement>(null);

  useMount((stop) => {
    if (!stage.current || !cells.current || !freeArea.current) return;
    if (!ghosts.current || !guides.current) return;
    watchScreen(stage.current, freeArea.current, (size) => (viewport.screen.value = size), stop);
    showCells(cells.current, session, viewport, stop);
    showGhosts(ghosts.current, editor.ghosts.views, session.palette, viewport, stop);
    showGuides(guides.current, session, viewport, editor.toolbox.preview, stop);
    listenToPointer(stage.current, editor, stop);
    listenToWheel(stage.current, viewport, stop);
    listenToClipboardAndDrop(editor, stop);
    editor.ghosts.start(stop);
    editor.selection.subscribe(stop);
    listenToKeyboard(stage.current, editor, () => allCommands(editor), stop);
    listenToEscape(editor, stop);
    followResizes(editor);
    shareCursor(session, editor.pointer.inWorld, stop);
    dropStaleSpecies(editor, keepDraft(editor, stop), stop);
  });

  return (
    <div
      ref={stage}
      class="stage"
      role="application"
      aria-label="Canvas. The arrow keys move a cursor, X clicks, and Z starts or ends a drag."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is painted on by keyboard
      tabIndex={0}
      style={{ cursor: editor.toolbox.active.value.tool.cursor }}
    >
      <div ref={cells} class="cells" />
      <canvas ref={ghosts} class="ghosts" />
      <canvas ref={guides} />
      <Outline scene={session.scene} viewport={viewport}>
        <LazySeams session={session} />
        <Markers editor={editor} />
        {!session.rewind.inPast.value && <Cursors roster={session.roster} viewport={viewport} />}
      </Outline>
      <GameMarks editor={editor} />
      <Labels session={session} viewport={viewport} labelling={editor.labelling} />
      <Pings editor={editor} />
    </div>
  );
}
