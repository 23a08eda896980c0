import type { PanelProps } from "../common/props";
import { ExportDialog } from "./export-dialog";
import { KeepDialog } from "./keep-dialog";
import { LibraryDialog } from "./library-dialog";
import { MisfitDialog } from "./misfit-dialog";

const DIALOGS = { library: LibraryDialog, export: ExportDialog, keep: KeepDialog };

/** Whichever of the dialogs about patterns is open. */
export function PatternDialogs(props: PanelProps) {
  const { dialog, importer } = props.editor;
  if (importer.misfit.value) {
    const close = () => (importer.misfit.value = undefined);
    return <MisfitDialog {...props} misfit={importer.misfit.value} onClose={close} />;
  }
  if (!dialog.value) return null;
  const Open = DIALOGS[dialog.value];
  return <Open {...props} onClose={() => (dialog.value = undefined)} />;
}
