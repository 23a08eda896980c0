import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { playerSecret } from "../../net/identity";
import type { PupilResult } from "../../protocol/generated";
import { showCells } from "../../view/cell-layer";
import { watchScreen } from "../../view/screen";
import { Viewport } from "../../view/viewport";
import { Session } from "../../world/session";
import { useMount } from "../common/hooks";
import { ScreenDialog } from "./screen-dialog";

interface Props {
  shown: PupilResult;
  pupils: PupilResult[];
  onShow(result: PupilResult): void;
  onClose(): void;
}

/** One pupil's copy, live and large, with the way to the next. */
export function Projector({ shown, pupils, onShow, onClose }: Props) {
  const session = useVisit(shown);
  const world = session?.world.value;
  const status = session?.status.value;
  const showNext = (step: 1 | -1) => {
    const withCopies = pupils.filter((it) => it.world || it === shown);
    const next = withCopies.at((withCopies.indexOf(shown) + step) % withCopies.length);
    if (next) onShow(next);
  };
  const followKey = ({ key }: KeyboardEvent) => {
    if (key === "ArrowLeft" || key === "PageUp") showNext(-1);
    if (key === "ArrowRight" || key === "PageDown") showNext(1);
  };
  const isRunning = world?.paused === false;
  const controls = (
    <>
      <button
        type="button"
        class="button primary"
        onClick={() => world && session.submit({ type: "pause", paused: isRunning })}
      >
        {isRunning ? <Pause /> : <Play />} {isRunning ? "Pause" : "Run"}
      </button>
      <button type="button" class="icon-button" aria-label="Previous" onClick={() => showNext(-1)}>
        <ChevronLeft />
      </button>
      <button type="button" class="icon-button" aria-label="Next" onClick={() => showNext(1)}>
        <ChevronRight />
      </button>
    </>
  );

  return (
    <ScreenDialog
      title={shown.pupil.name}
      controls={controls}
      onKeyDown={followKey}
      onClose={onClose}
    >
      <div class="projected" data-status={status?.state}>
        {world && <Cells key={world.id} session={session} />}
        {!session && <p>This copy is gone.</p>}
        {status?.state === "refused" && <p>{status.refusal.message}</p>}
      </div>
      {shown.pupil.note && (
        <p class="projected-note" dir="auto">
          {shown.pupil.note}
        </p>
      )}
    </ScreenDialog>
  );
}

/** As its host, and without adding it to this browser's worlds. */
function useVisit({ world, keys }: PupilResult): Session | undefined {
  const session = useMemo(() => {
    let key = keys?.host;
    const introduce = () => ({ key, player: playerSecret(), name: "Teacher" });
    const rejected = () => (key = undefined);
    return world ? new Session(world.id, { introduce, rejected }) : undefined;
  }, [world?.id, keys?.host]);
  useLayoutEffect(() => {
    const left = new AbortController();
    session?.join(left.signal);
    return () => left.abort();
  }, [session]);
  return session;
}

function Cells({ session }: { session: Session }) {
  const stage = useRef<HTMLDivElement>(null);
  const free = useRef<HTMLDivElement>(null);
  const cells = useRef<HTMLDivElement>(null);
  useMount((stop) => {
    if (!stage.current || !free.current || !cells.current) return;
    const viewport = new Viewport(session.scene.size, { palette: session.palette });
    watchScreen(stage.current, free.current, (size) => (viewport.screen.value = size), stop);
    showCells(cells.current, session, viewport, stop);
  });
  return (
    <div ref={free} class="free">
      <div ref={stage} class="stage">
        <div ref={cells} class="cells" />
      </div>
    </div>
  );
}
