import { FolderOpen } from "lucide-preact";
import { pickFiles } from "../../browser/files";
import type { Editor } from "../../editor/editor";
import type { Stamp } from "../../protocol/generated";
import "../../styles/drop-zone.css";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useMount } from "../common/hooks";
import { PatternCredit } from "../common/pattern-credit";

interface Props {
  editor: Editor;
  stamp: Stamp;
  onClose(): void;
  /** Why the last file did not do. */
  complaint?: string;
}

/** Asks for the `.rule` file that a pattern names. The page takes a drop, as it always does. */
export function MissingRuleDialog({ editor: { importer }, stamp, complaint, onClose }: Props) {
  const fileName = `${stamp.missing_rule}.rule`;
  useMount((signal) => {
    const take = ({ clipboardData }: ClipboardEvent) => {
      const file = clipboardData?.files[0] ?? clipboardData?.getData("text/plain");
      if (file) importer.takeFiles([file]);
    };
    addEventListener("paste", take, { signal });
  });
  return (
    <Dialog title="This pattern needs a rule file" kind="sheet" onClose={onClose}>
      <PatternCredit credit={stamp} />
      <p>
        Its rule is in the file <b>{fileName}</b>. Look in Golly’s Rules folder, or where you found
        the pattern.
      </p>
      <div class="drop-zone">
        <button
          type="button"
          class="button primary"
          autofocus
          onClick={() => pickFiles((files) => importer.takeFiles(files))}
        >
          <FolderOpen /> Choose the file
        </button>
        <p class="note">You can also drop it here, or paste its text.</p>
      </div>
      <Failure text={complaint} />
    </Dialog>
  );
}
