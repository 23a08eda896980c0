import { useLayoutEffect, useRef } from "preact/hooks";
import { isOn } from "../../browser/view-settings";
import { mayLookDifferent } from "../../class/progress";
import { fetchCopyPicture } from "../../class/teacher-api";
import type { Keys, WorldStatus } from "../../protocol/generated";
import { drawInShownColors } from "../../view/recolor-picture";
import { useIsInView } from "../gallery/use-is-in-view";

/** A pupil's copy. It is fetched at most once for each new `world`, and only while it is in view. */
export function CopyPicture({ world, keys }: { world: WorldStatus; keys: Keys }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<{ world: WorldStatus; isLight: boolean }>(undefined);
  const isFetching = useRef(false);
  const isInView = useIsInView(canvas, "100px");
  const isLight = isOn("light");

  const draw = async (canvas: HTMLCanvasElement) => {
    await drawInShownColors(canvas, await fetchCopyPicture(world.id, keys));
    drawn.current = { world, isLight };
  };
  useLayoutEffect(() => {
    const before = drawn.current;
    const isStale = !before || before.isLight !== isLight || mayLookDifferent(before.world, world);
    if (!canvas.current || !isInView || !isStale || isFetching.current) return;
    isFetching.current = true;
    draw(canvas.current)
      // The next results bring the retry.
      .catch(() => {})
      .finally(() => (isFetching.current = false));
  }, [world, isInView, isLight]);

  return <canvas ref={canvas} class="thumbnail" />;
}
