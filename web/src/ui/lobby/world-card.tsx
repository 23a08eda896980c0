import { useRef } from "preact/hooks";
import { poll } from "../../browser/poll";
import { fetchThumbnail } from "../../net/api";
import type { WorldStatus } from "../../protocol/generated";
import { useMount } from "../common/hooks";
import { Link } from "../common/link";

const THUMBNAIL_REST_MS = 280;

export function WorldCard({ world }: { world: WorldStatus }) {
  const facts = [
    world.rules,
    `${world.width} × ${world.height}`,
    world.paused && "paused",
    world.access === "watch" && "view only",
  ];
  return (
    <li>
      <Link href={`/w/${world.id}`} class="card">
        <Thumbnail worldId={world.id} />
        <h2>{world.name}</h2>
        <p class="facts">{facts.filter(Boolean).join(" · ")}</p>
        <p class={world.players > 0 ? "headcount busy" : "headcount"}>
          {world.players > 0 ? `${world.players} playing` : "Nobody here"}
        </p>
      </Link>
    </li>
  );
}

/** Lives while it is in view. A canvas keeps the old picture until the next is decoded. */
function Thumbnail({ worldId }: { worldId: string }) {
  const ref = useRef<HTMLCanvasElement>(null);

  useMount((unmounted) => {
    const canvas = ref.current;
    if (!canvas) return;
    const refresh = async (signal: AbortSignal) => {
      const picture = await fetchThumbnail(worldId, signal);
      canvas.width = picture.width;
      canvas.height = picture.height;
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      picture.close();
    };
    let stopPolling: (() => void) | undefined;
    const observer = new IntersectionObserver((entries) => {
      stopPolling?.();
      if (entries.at(-1)?.isIntersecting) stopPolling = poll(THUMBNAIL_REST_MS, refresh);
    });
    observer.observe(canvas);
    unmounted.addEventListener("abort", () => {
      observer.disconnect();
      stopPolling?.();
    });
  });

  return <canvas ref={ref} class="thumbnail" />;
}
