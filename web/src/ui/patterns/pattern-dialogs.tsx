import type { PanelProps } from "../common/props";
import { ExportDialog } from "./export-dialog";
import { LibraryDialog } from "./library-dialog";
import { MismatchDialog } from "./mismatch-dialog";
import { SaveStampDialog } from "./save-stamp-dialog";

const DIALOGS = { library: LibraryDialog, export: ExportDialog, keep: SaveStampDialog };

/** Whichever of the dialogs about patterns is open. */
export function PatternDialogs(props: PanelProps) {
  const { dialog, importer } = props.editor;
  if (importer.mismatch.value) {
    const close = () => (importer.mismatch.value = undefined);
    return <MismatchDialog {...props} mismatch={importer.mismatch.value} onClose={close} />;
  }
  if (!dialog.value) return null;
  const Open = DIALOGS[dialog.value];
  return <Open {...props} onClose={() => (dialog.value = undefined)} />;
}
