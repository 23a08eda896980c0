import { useSignal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { type LinkedView, placeOf } from "../../social/view-link";

/** Where a link opens, and the switches that decide it. */
export function useViewChoice({ session, viewport }: Editor) {
  const [hasPlace, hasMoment] = [useSignal(false), useSignal(false)];
  const moment = session.rewind.moment.value;
  const view: LinkedView = {
    ...(hasPlace.value && placeOf(viewport.area.value, session.scene.size.value)),
    moment: hasMoment.value ? moment : undefined,
  };
  const switches = (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={hasPlace}
          onChange={() => (hasPlace.value = !hasPlace.value)}
        />
        Link to this view
      </label>
      {moment && (
        <label class="check">
          <input
            type="checkbox"
            checked={hasMoment}
            onChange={() => (hasMoment.value = !hasMoment.value)}
          />
          Link to this moment, generation {moment.generation.toLocaleString()}
        </label>
      )}
      {view.moment && (
        <p class="note">A world forgets its oldest moments. Fork this one to keep it for good.</p>
      )}
    </>
  );
  return { view, switches };
}
