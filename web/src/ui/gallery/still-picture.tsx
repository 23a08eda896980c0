import { useLayoutEffect, useRef } from "preact/hooks";
import { isOn } from "../../browser/view-settings";
import { decodeInShownColors } from "../../view/recolor-picture";

/** A copy this small, stretched behind the picture, is a blur that costs nothing to draw. */
const BACKDROP = { width: 6, height: 4 };

/** One of the server's PNG files, in the colours that are shown. It fills a `.picture`. */
export function StillPicture({ file }: { file: Blob | undefined }) {
  const picture = useRef<HTMLCanvasElement>(null);
  const backdrop = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    if (!file) return;
    void decodeInShownColors(file).then((bitmap) => {
      const canvas = picture.current;
      const behind = backdrop.current?.getContext("2d");
      if (canvas && behind) {
        canvas.width = bitmap.width;
        canvas.height = bitmap.height;
        canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
        // Shrinking it without smoothing would drop lone cells.
        const shrinks = Math.max(
          bitmap.width / canvas.clientWidth,
          bitmap.height / canvas.clientHeight,
        );
        canvas.parentElement?.toggleAttribute("data-smooth", shrinks > devicePixelRatio);
        behind.imageSmoothingQuality = "high";
        behind.drawImage(bitmap, 0, 0, BACKDROP.width, BACKDROP.height);
      }
      bitmap.close();
    });
  }, [file, isOn("light"), isOn("colorBlind")]);

  return (
    <>
      <canvas ref={backdrop} class="backdrop" {...BACKDROP} />
      <canvas ref={picture} />
    </>
  );
}
