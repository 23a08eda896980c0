/**
 * Opens the system's file picker. `use` is not called if the player picks nothing. It asks for no
 * kind of file, as iOS greys out every ending that it does not know.
 */
export function pickFile(use: (file: File) => void): void {
  pickFiles(([file]) => file && use(file), false);
}

/** The same for files that belong together, such as a pattern and its rule. */
export function pickFiles(use: (files: File[]) => void, multiple = true): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true, multiple });
  // Outside the page, it could be collected as garbage while the picker is open.
  document.body.append(input);
  input.oncancel = () => input.remove();
  input.onchange = () => {
    input.remove();
    if (input.files?.length) use([...input.files]);
  };
  input.click();
}

/** Takes what is dropped anywhere on the page, which the browser would otherwise leave it for. */
export function listenToDrops(use: (drop: DragEvent) => void, signal: AbortSignal): void {
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => event.preventDefault(), { signal });
  addEventListener("drop", use, { signal });
}
