import { listenToDrops } from "../browser/files";
import type { Editor } from "../editor/editor";
import { isBusyElsewhere } from "./focus";

/**
 * Patterns and rule files that come and go by clipboard, or are dropped on the page. These events,
 * unlike `navigator.clipboard`, also exist on plain http.
 */
export function listenToClipboardAndDrop(editor: Editor, signal: AbortSignal): void {
  const { copier, importer } = editor;
  const wantsCopy = (event: Event) => copier.hasSomething.value && !isBusyElsewhere(event);

  /** A copy whose cells came after its event. Browsers allow another for a few seconds. */
  let late: string | undefined;
  const copyLate = (rle: string) => {
    late = rle;
    const isCopied = document.execCommand("copy");
    late = undefined;
    if (!isCopied) editor.session.toasts.warn("Only the Paste button has this copy. Copy again.");
  };
  const onCopy = (event: ClipboardEvent) => {
    if (!late && !wantsCopy(event)) return;
    event.preventDefault();
    const write = (rle: string) => {
      if (event.eventPhase === Event.NONE) copyLate(rle);
      else event.clipboardData?.setData("text/plain", rle);
    };
    if (late) write(late);
    else copier.copy({ cut: event.type === "cut" && editor.session.canPaint.value }, write);
  };
  addEventListener("copy", onCopy, { signal });
  addEventListener("cut", onCopy, { signal });
  // Safari copies only marked text, unless it is told that there is something else.
  for (const type of ["beforecopy", "beforecut"]) {
    addEventListener(type, (event) => wantsCopy(event) && event.preventDefault(), { signal });
  }

  const take = (event: Event, data: DataTransfer | null) => {
    const files = data?.files.length ? [...data.files] : [data?.getData("text/plain") ?? ""];
    if (!files[0]) return;
    event.preventDefault();
    importer.takeFiles(files);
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
