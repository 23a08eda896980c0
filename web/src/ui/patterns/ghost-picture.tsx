import { useLayoutEffect, useRef } from "preact/hooks";
import type { Ghost, Palette } from "../../protocol/generated";
import { paintGhost } from "../../view/ghost-layer";

export function GhostPicture({ ghost, palette }: { ghost: Ghost; palette?: Palette }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current && palette) paintGhost(canvas.current, ghost, palette);
  }, [ghost, palette]);
  return (
    <span class="tile-picture">
      <canvas ref={canvas} />
    </span>
  );
}
