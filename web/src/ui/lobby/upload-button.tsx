import { useSignal } from "@preact/signals";
import { LoaderCircle, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { listenToDrops } from "../../browser/files";
import { uploadWorld } from "../../net/api";
import { enterWorld } from "../../world/known-worlds";
import { useMount } from "../common/hooks";

/** Makes a new world from a downloaded one, which is picked or dropped on the page. */
export function UploadButton() {
  const picker = useRef<HTMLInputElement>(null);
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
      // Picking the same file again would otherwise be no change.
      if (picker.current) picker.current.value = "";
    }
  };
  useMount((unmounted) => listenToDrops((drop) => upload(drop.dataTransfer?.files[0]), unmounted));

  return (
    <>
      <button
        type="button"
        class="button"
        disabled={busy.value}
        onClick={() => picker.current?.click()}
      >
        {busy.value ? <LoaderCircle class="spinner" /> : <Upload />} Upload a world
      </button>
      <input
        ref={picker}
        type="file"
        accept=".lifepool"
        hidden
        onChange={({ currentTarget }) => upload(currentTarget.files?.[0])}
      />
      {failure.value && (
        <p class="upload-failure warning" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
