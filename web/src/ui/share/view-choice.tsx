import { useSignal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { type LinkedView, placeOf } from "../../social/view-link";
import { Check } from "../common/check";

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
      <Check checked={hasPlace.value} onChange={() => (hasPlace.value = !hasPlace.value)}>
        Link to this view
      </Check>
      {moment && (
        <Check checked={hasMoment.value} onChange={() => (hasMoment.value = !hasMoment.value)}>
          Link to this moment, generation {moment.generation.toLocaleString()}
        </Check>
      )}
      {view.moment && (
        <p class="note">A world forgets its oldest moments. Fork this one to keep it for good.</p>
      )}
    </>
  );
  return { view, switches };
}
