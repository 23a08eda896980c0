import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";

let loaded: typeof import("./parts") | undefined;

/** Fetches the workbench's code. If that fails, the rest of the page works without it. */
export function loadWorkbench(editor: Editor, stop: AbortSignal): void {
  import("./parts").then(
    (module) => {
      loaded = module;
      if (!stop.aborted) editor.workbench.value = new module.Workbench(editor, stop);
    },
    () => {},
  );
}

interface Props {
  name: keyof NonNullable<typeof loaded>["PARTS"];
  editor: Editor;
  /** Shown alone until the code has arrived. */
  children?: ComponentChildren;
}

/** What the workbench adds to one place on the page. */
export function WorkbenchPart({ name, editor, children }: Props) {
  const workbench = editor.workbench.value;
  if (!loaded || !(workbench instanceof loaded.Workbench)) return children;
  const Part = loaded.PARTS[name];
  return <Part workbench={workbench}>{children}</Part>;
}
