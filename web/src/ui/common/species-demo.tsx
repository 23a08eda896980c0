import { useLayoutEffect, useRef } from "preact/hooks";
import { isOn } from "../../browser/view-settings";
import { fetchDemo } from "../../net/demos";
import type { Demo } from "../../protocol/generated";
import { drawDigits } from "../../view/digit-picture";
import type { Session } from "../../world/session";
import { useLoaded } from "./hooks";

const FRAME_MS = 100;
/** Slow enough that no cell flashes more than twice a second. */
const CALM_FRAME_MS = 500;
/** The start stays for this many frames, so that it can be made out. */
const HELD = 5;

interface Props {
  session: Session;
  number: number;
}

/** A small world that shows what a species does, over and over. It is blank until it has loaded. */
export function SpeciesDemo({ session, number }: Props) {
  const revision = session.world.value?.rules_revision;
  // The past may have other species than the present, of which the server makes its demos.
  if (!revision || session.rewind.inPast.value) return null;
  return <Player key={`${revision} ${number}`} {...{ session, number, revision }} />;
}

function Player({ session, number, revision }: Props & { revision: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const demo = useLoaded<Demo>(() => fetchDemo(session.worldId, revision, number)).loaded;
  const palette = session.palette.value;
  const isCalm = isOn("calm");

  useLayoutEffect(() => {
    if (!demo || !palette) return;
    const colors = palette.species.map(({ color }) => color);
    let tick = 0;
    const draw = () => {
      const frame = demo.frames[Math.max((tick++ % (demo.frames.length + HELD)) - HELD, 0)];
      if (canvas.current && frame) drawDigits(canvas.current, frame, colors);
    };
    draw();
    const timer = setInterval(draw, isCalm ? CALM_FRAME_MS : FRAME_MS);
    return () => clearInterval(timer);
  }, [demo, palette, isCalm]);

  return (
    <canvas
      ref={canvas}
      class="species-demo"
      data-hexagonal={palette?.hexagonal}
      width={demo?.width}
      height={demo?.height}
    />
  );
}
