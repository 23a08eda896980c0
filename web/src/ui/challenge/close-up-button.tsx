import { computed, untracked, useComputed } from "@preact/signals";
import { Maximize, ZoomIn } from "lucide-preact";
import { isTouchDevice } from "../../browser/touch";
import { effectUntil } from "../../browser/until";
import { closeUpOf, SMALLEST_TAPPED_CELL } from "../../challenge/close-up";
import type { Editor } from "../../editor/editor";
import type { Area } from "../../protocol/generated";
import { useMount } from "../common/hooks";

/** Where cells are too small for a finger, the first tap zooms in. This says so, and leads back. */
export function CloseUpButton({ editor }: { editor: Editor }) {
  const { viewport, session, toolbox } = editor;
  const showsPart = useComputed(() => {
    const [shown, world] = [viewport.area.value, session.scene.size.value];
    return shown.width < world.width - 1 || shown.height < world.height - 1;
  });
  useMount((unmounted) => isTouchDevice() && zoomForPlacing(editor, unmounted));
  if (toolbox.areaPicker.asker.value) {
    if (session.game.attempt.value?.phase !== "placing") return null;
    return (
      <p class="pill close-up">
        <ZoomIn /> Tap where you want to build
      </p>
    );
  }
  return showsPart.value ? (
    <button type="button" class="button close-up" onClick={() => viewport.fit()}>
      <Maximize /> Whole world
    </button>
  ) : null;
}

function zoomForPlacing({ viewport, session, toolbox, floating }: Editor, stop: AbortSignal): void {
  const isPlacing = computed(() => session.game.attempt.value?.phase === "placing");
  const isTooSmall = computed(
    () => viewport.camera.value.scale / viewport.screen.value.ratio < SMALLEST_TAPPED_CELL,
  );
  const zoomIn = (picked: Area) => {
    const { freeArea, ratio } = viewport.screen.value;
    const room = { width: freeArea.width / ratio, height: freeArea.height / ratio };
    viewport.showWhole(closeUpOf(picked, session.scene.size.value, room));
    if (!isPlacing.value) session.submit({ type: "reset" });
  };
  viewport.fit();

  effectUntil(stop, () => {
    if (!isTooSmall.value || !session.canPaint.value || floating.pattern.value) return;
    // Choosing a tool or a species ends the asking, which then begins again.
    toolbox.recent.value;
    toolbox.areaPicker.ask(zoomIn);
    return () => toolbox.areaPicker.cancel();
  });

  // A run is watched whole, and placing goes on where it left off.
  effectUntil(stop, () => {
    if (isPlacing.value) return;
    return untracked(() => {
      if (isTooSmall.value) return;
      const before = viewport.area.value;
      viewport.fit();
      return isTooSmall.value ? () => viewport.show(before) : undefined;
    });
  });
}
