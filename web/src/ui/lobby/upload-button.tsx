import { useSignal } from "@preact/signals";
import { LoaderCircle, Upload } from "lucide-preact";
import { listenToDrops, pickFile } from "../../browser/files";
import { uploadWorld } from "../../net/api";
import { isPlayerFile } from "../../player-file/format";
import { enterWorld } from "../../world/recent-worlds";
import { useAction, useMount } from "../common/hooks";

/** Makes a new world from a downloaded one, which is picked or dropped on the page. */
export function UploadButton({ onPlayerFile }: { onPlayerFile(file: File): void }) {
  const { busy, failure, run } = useAction();
  const name = useSignal("");

  const upload = (file: File | undefined) => {
    if (!file) return;
    name.value = file.name;
    void run(async () => {
      if (await isPlayerFile(file)) onPlayerFile(file);
      else enterWorld(await uploadWorld(file));
    });
  };
  useMount((unmounted) => listenToDrops((drop) => upload(drop.dataTransfer?.files[0]), unmounted));

  return (
    <>
      <button type="button" class="button quiet" disabled={busy} onClick={() => pickFile(upload)}>
        {busy ? <LoaderCircle class="spinner" /> : <Upload />} Upload a world
      </button>

      {failure && (
        <p class="upload-failure warning" role="alert">
          {name}: {failure}
        </p>
      )}
    </>
  );
}
