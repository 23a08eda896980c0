import { useSignal } from "@preact/signals";
import { LoaderCircle, Upload } from "lucide-preact";
import { listenToDrops, pickFile } from "../../browser/files";
import { uploadWorld } from "../../net/api";
import { enterWorld } from "../../world/recent-worlds";
import { useMount } from "../common/hooks";

/** Makes a new world from a downloaded one, which is picked or dropped on the page. */
export function UploadButton() {
  const busy = useSignal(false);
  const failure = useSignal("");

  const upload = async (file: File | undefined) => {
    if (!file) return;
    busy.value = true;
    failure.value = "";
    try {
      enterWorld(await uploadWorld(file));
    } catch (error) {
      failure.value = `${file.name}: ${(error as Error).message}`;
      busy.value = false;
    }
  };
  useMount((unmounted) => listenToDrops((drop) => upload(drop.dataTransfer?.files[0]), unmounted));

  return (
    <>
      <button
        type="button"
        class="button"
        disabled={busy.value}
        onClick={() => pickFile(upload, ".lifepool")}
      >
        {busy.value ? <LoaderCircle class="spinner" /> : <Upload />} Upload a world
      </button>

      {failure.value && (
        <p class="upload-failure warning" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
