import { useSignal } from "@preact/signals";
import { stepsFrom } from "../../world/jumps";
import type { Rewind } from "../../world/rewind";
import { justBefore, Track } from "../../world/track";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** A slider over the last `generations`, or as many as reach the moment, with a mark per edit. */
export function Scrubber({ rewind, generations }: { rewind: Rewind; generations: number }) {
  // A running world would pull the track away from under the pointer.
  const held = useSignal<Track>();
  const history = rewind.history.value;
  const moment = rewind.moment.value;
  if (!history) return <div class="scrubber" />;

  const first = stepsFrom(rewind.jumps, history.newest, -generations);
  const since = Math.min(first, moment?.generation ?? history.newest);
  const track = held.value ?? new Track(history, since);
  const place = track.placeOf(moment);
  const share = (place: number) => (track.length > 0 ? place / track.length : 1);

  // The slider's own steps would get stuck on an edit, which is many places wide.
  const stepByArrow = (event: KeyboardEvent) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    rewind.step(direction);
  };

  return (
    <div
      class="scrubber"
      onPointerEnter={() => (held.value = track)}
      onPointerLeave={() => (held.value = undefined)}
    >
      <div class="marks">
        {track.marks.map((mark) => (
          <button
            key={mark.gesture}
            type="button"
            class={mark.sweeping ? "mark sweeping" : "mark"}
            style={{ "--at": share(mark.place), "--color": mark.color }}
            // There may be hundreds. The keyboard has "previous edit" and "next edit".
            tabIndex={-1}
            aria-label={`Before ${mark.name} ${mark.text}`}
            onClick={() => rewind.goTo(justBefore(mark))}
          >
            <span class="tooltip" aria-hidden="true">
              <bdi>{mark.name}</bdi> {mark.text}
            </span>
          </button>
        ))}
      </div>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={moment ? `Generation ${moment.generation}` : "Live"}
        // With no history yet, the thumb still belongs at the end.
        min={Math.min(track.length - 1, 0)}
        max={track.length}
        value={place}
        disabled={track.length === 0}
        style={{ "--at": share(place) }}
        onInput={({ currentTarget }) => rewind.goTo(track.momentAt(currentTarget.valueAsNumber))}
        onKeyDown={stepByArrow}
      />
    </div>
  );
}
