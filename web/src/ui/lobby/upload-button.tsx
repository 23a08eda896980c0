import { useSignal } from "@preact/signals";
import { LoaderCircle, Upload } from "lucide-preact";
import { listenToDrops, pickFiles } from "../../browser/files";
import { uploadWorld } from "../../net/api";
import { isPlayerFile } from "../../player-file/format";
import { type RuleFile, sortFiles } from "../../rules/rule-file";
import { enterWorld } from "../../world/recent-worlds";
import { Dialog } from "../common/dialog";
import { useAction, useMount } from "../common/hooks";

const PATTERN_FILE = /\.(rle|cells|life?|mcl?|png)(\.gz)?$/i;

interface Props {
  onPlayerFile(file: File): void;
  onRuleFile(file: RuleFile): void;
}

/** Makes a world from files that are picked or dropped: a world, a pattern, a rule, or both of those. */
export function UploadButton({ onPlayerFile, onRuleFile }: Props) {
  const { busy, failure, run } = useAction();
  const name = useSignal("");

  const upload = (files: File[]) => {
    const [file] = files;
    if (!file) return;
    name.value = file.name;
    void run(async () => {
      const {
        rules: [rule],
        other,
      } = await sortFiles(files);
      if (other && (rule || PATTERN_FILE.test(other.name))) {
        name.value = other.name;
        const { createWorldOfPattern } = await import("../../rules/new-world");
        enterWorld(await createWorldOfPattern(other, rule));
      } else if (rule) onRuleFile(rule);
      else if (await isPlayerFile(file)) onPlayerFile(file);
      else enterWorld(await uploadWorld(file));
    });
  };
  useMount((unmounted) =>
    listenToDrops((drop) => upload([...(drop.dataTransfer?.files ?? [])]), unmounted),
  );

  return (
    <>
      <button type="button" class="button quiet" disabled={busy} onClick={() => pickFiles(upload)}>
        {busy ? <LoaderCircle class="spinner" /> : <Upload />} Upload a world or a pattern
      </button>

      {/* A file can be dropped anywhere, far from this button. */}
      {failure && name.value && (
        <Dialog title="The file did not open" kind="sheet" onClose={() => (name.value = "")}>
          <p class="upload-failure" role="alert">
            {name}: {failure}
          </p>
        </Dialog>
      )}
    </>
  );
}
