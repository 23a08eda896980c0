import { useSignal } from "@preact/signals";
import { ArrowUpRight, History, LoaderCircle, TriangleAlert } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { worldKeyIn } from "../../browser/address";
import { underRoot } from "../../browser/root";
import { embedOptionsIn } from "../../social/embed-options";
import { pathOf } from "../../social/links";
import { followViewLink, withView } from "../../social/view-link";
import "../../styles/embed.css";
import { showCells } from "../../view/cell-layer";
import { watchScreen } from "../../view/screen";
import { Viewport } from "../../view/viewport";
import { Session } from "../../world/session";
import { embedViewer } from "../../world/visitor";
import { useMount, useTitle } from "../common/hooks";
import { Message } from "../common/message";
import { Labels } from "../world/labels";
import { Outline } from "../world/outline";
import { explanationOf, ReloadButton } from "../world/refused";
import { Counter } from "./counter";

/** The live world alone, for other sites and streams. It takes no input, so their page scrolls. */
export function EmbedPage({ worldId }: { worldId: string }) {
  const key = worldKeyIn(location.href);
  const session = useMemo(() => new Session(worldId, embedViewer(key)), [worldId, key]);
  const viewport = useMemo(
    () =>
      new Viewport(session.scene.size, { palette: session.palette, bounds: session.scene.bounds }),
    [session],
  );
  const { view, transparent, counter, badge, problems } = embedOptionsIn(location.href);
  const missed = useSignal<string>();
  const moment = session.rewind.moment.value;
  const status = session.status.value;
  const world = session.world.value;
  useTitle(world?.name);
  useMount((unmounted) => {
    document.documentElement.dataset.embed = transparent ? "transparent" : "opaque";
    followViewLink(view, session, viewport, { missed: (why) => (missed.value = why) });
    session.join(unmounted);
  });

  if (status.state === "refused") {
    return (
      <main class="embed">
        <Message {...explanationOf(status.refusal, world)}>
          {status.refusal.error === "unsupported_version" && <ReloadButton />}
        </Message>
      </main>
    );
  }
  return (
    <main class="embed" data-status={status.state}>
      {world && <Picture session={session} viewport={viewport} isTransparent={transparent} />}
      {world && counter && <Counter session={session} />}
      <div role="status">
        {problems.map((problem) => (
          <p key={problem} class="pill warning">
            <TriangleAlert /> {problem}
          </p>
        ))}
        {status.state !== "live" && (
          <p class="pill">
            <LoaderCircle class="spinner" />
            {status.state === "reconnecting" && status.refusal?.message}{" "}
            {status.state === "reconnecting" ? "Reconnecting…" : "Connecting…"}
          </p>
        )}
        {(moment || missed.value) && (
          <p class="pill past">
            <History /> {missed.value ?? `Generation ${moment?.generation.toLocaleString()}`}
          </p>
        )}
      </div>
      {badge && (
        <a
          class="pill"
          href={underRoot(withView(pathOf("w", worldId, key), view))}
          target="_blank"
          rel="noopener"
        >
          Open in Lifepool <ArrowUpRight />
        </a>
      )}
    </main>
  );
}

type PictureProps = { session: Session; viewport: Viewport; isTransparent: boolean };

function Picture({ session, viewport, isTransparent }: PictureProps) {
  const stage = useRef<HTMLDivElement>(null);
  const cells = useRef<HTMLDivElement>(null);
  useMount((stop) => {
    if (!stage.current || !cells.current) return;
    watchScreen(stage.current, stage.current, (size) => (viewport.screen.value = size), stop);
    showCells(cells.current, session, viewport, stop, { isTransparent });
  });
  return (
    <div ref={stage} class="stage">
      <div ref={cells} class="cells" />
      <Outline scene={session.scene} viewport={viewport} />
      <Labels session={session} viewport={viewport} />
    </div>
  );
}
