import { useSignal } from "@preact/signals";
import { Download, FolderOpen } from "lucide-preact";
import { download } from "../../browser/download";
import { pickFile } from "../../browser/files";
import { urlOf } from "../../browser/root";
import { checkHostKey } from "../../net/hosting";
import { Keyring } from "../../net/keyring";
import { readPlayerFile } from "../../player-file/read";
import { addPlayerFile, writePlayerFile } from "../../player-file/transfer";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";

interface Props {
  /** A file that was dropped on the lobby. It is added only when the player says so. */
  offered?: File;
  onClose(): void;
}

/** Carries who the player is, and what they hold, to and from another browser. */
export function PlayerFileDialog({ offered, onClose }: Props) {
  const { busy, failure, run } = useAction();
  const outcome = useSignal<string>();

  const save = () =>
    run(async () => {
      outcome.value = undefined;
      await Promise.allSettled(Keyring.all().map(checkHostKey));
      const file = new Blob([writePlayerFile(urlOf("/"))], { type: "application/json" });
      download(file, "lifepool-player.json");
      for (const keyring of Keyring.all()) keyring.markHostLinkKept();
    });
  const add = (picked: File) =>
    run(async () => {
      outcome.value = undefined;
      const file = await readPlayerFile(picked);
      const { worlds, stamps } = addPlayerFile(file);
      const isFromElsewhere = file.server && file.server !== urlOf("/");
      outcome.value =
        `Added ${counted(worlds, "world")} and ${counted(stamps, "stamp")}. This browser now has all that the file holds.` +
        (isFromElsewhere
          ? ` It was made at ${file.server}, and its worlds are on that server.`
          : "");
    });

  return (
    <Dialog title="Back up or move" kind="sheet" onClose={onClose}>
      <p>
        Only this browser knows who you are, and it can forget: Safari does after seven days away. A
        player file holds your name, your worlds with their keys, your stamps and your settings.
      </p>
      <button
        type="button"
        class={offered ? "button" : "button primary"}
        disabled={busy}
        onClick={save}
      >
        <Download /> Download my player file
      </button>
      <p class="note warning">Keep it to yourself. Whoever has it is the host of your worlds.</p>
      <hr />
      {offered && (
        <button type="button" class="button primary" disabled={busy} onClick={() => add(offered)}>
          Add the file that you gave
        </button>
      )}
      <button type="button" class="button" disabled={busy} onClick={() => pickFile(add)}>
        <FolderOpen /> Add a player file
      </button>
      <p class="note">It adds to what this browser has, and takes nothing away.</p>
      <Failure text={failure} />
      <p role="status">{outcome.value}</p>
    </Dialog>
  );
}

function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}
