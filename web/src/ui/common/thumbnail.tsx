import { useRef } from "preact/hooks";
import { poll } from "../../browser/poll";
import { type ApiError, fetchThumbnail, type KeptState } from "../../net/api";
import { drawInShownColors } from "../../view/recolor-picture";
import { useMount } from "./hooks";

const INTERVAL_MS = 280;

/**
 * A picture of a save, a snapshot or a world, fetched once it is in view. A world's lives for as
 * long as it is. A canvas keeps the old picture until the next is decoded.
 */
export function Thumbnail({ worldId, kept }: { worldId: string; kept?: KeptState }) {
  const ref = useRef<HTMLCanvasElement>(null);

  useMount((unmounted) => {
    const canvas = ref.current;
    if (!canvas) return;
    let stopPolling: (() => void) | undefined;
    const observer = new IntersectionObserver((entries) => {
      stopPolling?.();
      if (entries.at(-1)?.isIntersecting) stopPolling = poll(INTERVAL_MS, refresh);
    });
    const stop = () => {
      observer.disconnect();
      stopPolling?.();
    };
    const refresh = async (signal: AbortSignal) => {
      const file = await fetchThumbnail(worldId, kept, signal).catch((error: ApiError) => {
        if (error.code === "not_found") stop();
        throw error;
      });
      await drawInShownColors(canvas, file);
      if (kept) stop();
    };
    observer.observe(canvas);
    unmounted.addEventListener("abort", stop);
  });

  return <canvas ref={ref} class="thumbnail" />;
}
