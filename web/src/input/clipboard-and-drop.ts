import { listenToDrops } from "../browser/files";
import type { Editor } from "../editor/editor";
import { isBusyElsewhere } from "./keyboard";

/**
 * Patterns that come and go by clipboard, or are dropped on the page. These events, unlike
 * `navigator.clipboard`, also exist on plain http.
 */
export function listenToClipboardAndDrop(editor: Editor, signal: AbortSignal): void {
  const { selection, importer } = editor;
  const wantsCopy = (event: Event) => selection.area.value && !isBusyElsewhere(event);

  const onCopy = (event: ClipboardEvent) => {
    if (!wantsCopy(event)) return;
    event.preventDefault();
    const rle = selection.copy({ cut: event.type === "cut" && editor.session.canPaint.value });
    if (rle) event.clipboardData?.setData("text/plain", rle);
  };
  addEventListener("copy", onCopy, { signal });
  addEventListener("cut", onCopy, { signal });
  // Safari copies only marked text, unless it is told that there is something else.
  for (const type of ["beforecopy", "beforecut"]) {
    addEventListener(type, (event) => wantsCopy(event) && event.preventDefault(), { signal });
  }

  const take = (event: Event, data: DataTransfer | null) => {
    const file = data?.files[0] ?? data?.getData("text/plain");
    if (!file) return;
    event.preventDefault();
    importer.take(file);
  };
  const onDrop = (event: DragEvent) => {
    editor.pointer.onScreen.value = [event.clientX, event.clientY];
    take(event, event.dataTransfer);
  };
  addEventListener("paste", (event) => isBusyElsewhere(event) || take(event, event.clipboardData), {
    signal,
  });
  listenToDrops(onDrop, signal);
}
