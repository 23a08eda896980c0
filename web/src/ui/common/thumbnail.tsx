import { useRef } from "preact/hooks";
import { poll } from "../../browser/poll";
import { fetchThumbnail } from "../../net/api";
import type { SaveId } from "../../protocol/generated";
import { useMount } from "./hooks";

const INTERVAL_MS = 280;

/**
 * A picture of a save, or of a world, which lives while it is in view. A canvas keeps the old
 * picture until the next is decoded.
 */
export function Thumbnail({ worldId, save }: { worldId: string; save?: SaveId }) {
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
      const picture = await fetchThumbnail(worldId, save, signal);
      canvas.width = picture.width;
      canvas.height = picture.height;
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      picture.close();
      if (save !== undefined) stop();
    };
    observer.observe(canvas);
    unmounted.addEventListener("abort", stop);
  });

  return <canvas ref={ref} class="thumbnail" />;
}
