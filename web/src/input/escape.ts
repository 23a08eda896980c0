import { computed } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { worldCommands } from "../commands/world";
import type { Editor } from "../editor/editor";
import { EscapeGuard } from "./escape-guard";
import { isBusyElsewhere, isPopoverOpen } from "./focus";

const HELD_BACK = "To clear the world, wait two seconds and press Esc again, or use the bin.";

/** Escape backs out of the innermost thing. With nothing open or just closed, it clears a sandbox. */
export function listenToEscape(editor: Editor, signal: AbortSignal): void {
  const { session, toolbox } = editor;
  const guard = new EscapeGuard();
  const backedOut = () => guard.backedOut(performance.now());
  watchClosings(editor, backedOut, signal);
  session.listenToSubmissions(({ intent }) => intent.type === "clear" || guard.edited());

  const fullScreen = matchMedia("(display-mode: fullscreen)");
  const followFullScreen = () => guard.setFullScreen(fullScreen.matches, performance.now());
  fullScreen.addEventListener("change", followFullScreen, { signal });
  followFullScreen();

  const clear = () => {
    const { disabled, deniedReason, run } = worldCommands(editor).clear;
    if (disabled || session.world.value?.game) return;
    const outcome = deniedReason ? "clear" : guard.press(performance.now());
    if (outcome === "clear") run();
    else if (outcome === "held") session.toasts.hint(HELD_BACK);
  };

  // While capturing, before a field or the chat can keep the press to itself.
  const isForOthers = (event: KeyboardEvent) => isBusyElsewhere(event) || isPopoverOpen();
  const notice = (event: KeyboardEvent) => {
    if (event.key === "Escape" && (event.repeat || isForOthers(event))) backedOut();
  };
  const act = (event: KeyboardEvent) => {
    const isChord = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (event.key !== "Escape" || isChord || event.repeat || isForOthers(event)) return;
    const wayOut = toolbox.gesture.value ? () => toolbox.cancelGesture() : editor.wayOut();
    if (!wayOut) return clear();
    // Some browsers would also leave full screen.
    event.preventDefault();
    wayOut();
    backedOut();
  };
  addEventListener("keydown", notice, { signal, capture: true });
  addEventListener("keydown", act, { signal });
}

/** An Escape may be on its way to something that a click, or time, closes first. */
function watchClosings(editor: Editor, closed: () => void, signal: AbortSignal): void {
  const isAnythingOpen = computed(() => editor.wayOut() !== undefined);
  effectUntil(signal, () => (isAnythingOpen.value ? closed : undefined));
  const onToggle = (event: Event) => (event as ToggleEvent).newState === "closed" && closed();
  addEventListener("beforetoggle", onToggle, { signal, capture: true });
  // The page never sees the press that closes a file picker or the browser's search bar.
  addEventListener("focus", closed, { signal });
  addEventListener("cancel", closed, { signal, capture: true });
}
