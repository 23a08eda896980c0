import { useMemo } from "preact/hooks";
import type { Animation } from "../../net/patterns";
import {
  FASTEST_GIF_RATE,
  MAX_GIF_FRAMES,
  USUAL_GIF_GENERATIONS,
  USUAL_GIF_RATE,
} from "../../protocol/generated";
import type { Rewind } from "../../world/rewind";

/** In the past it offers the stretch up to the present or a jump, and otherwise what comes next. */
export function AnimationFields({ rewind }: { rewind: Rewind }) {
  const { from, generations } = useMemo(() => {
    const from = rewind.moment.peek()?.generation;
    if (from === undefined) return { generations: USUAL_GIF_GENERATIONS };
    const [end = rewind.present.peek()] = rewind.jumps.find(([start]) => start >= from) ?? [];
    return { from, generations: end - from || USUAL_GIF_GENERATIONS };
  }, [rewind]);

  return (
    <>
      <div class="three-columns" data-long={rewind.present.peek() >= 1e7}>
        <label class="field">
          From generation
          <input name="from" type="number" min={0} defaultValue={from} placeholder="Now" />
        </label>
        <label class="field">
          Generations
          <input name="generations" type="number" min={1} defaultValue={generations} required />
        </label>
        <label class="field">
          Pictures a second
          <input
            name="rate"
            type="number"
            min={1}
            max={FASTEST_GIF_RATE}
            defaultValue={USUAL_GIF_RATE}
            required
          />
        </label>
      </div>
      <p class="note">A long one skips generations, to stay within {MAX_GIF_FRAMES} pictures.</p>
    </>
  );
}

export function animationOf(form: FormData): Animation {
  return {
    from: form.get("from") ? Number(form.get("from")) : undefined,
    generations: Number(form.get("generations")),
    delay: Math.round(1000 / Number(form.get("rate"))),
  };
}
