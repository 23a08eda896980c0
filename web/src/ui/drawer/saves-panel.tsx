import { useSignal } from "@preact/signals";
import { Bookmark, GitFork, Pencil, Trash } from "lucide-preact";
import { unlessDenied } from "../../commands/command";
import type { Editor } from "../../editor/editor";
import { MAX_WORLD_NAME, type Save, SWEEPING_POWERS } from "../../protocol/generated";
import { Segments } from "../common/choice";
import { CommandButton, LabelledButton } from "../common/command-button";
import { Confirm } from "../common/confirm";
import { Dialog } from "../common/dialog";
import { formatTime } from "../common/format";
import { Message } from "../common/message";
import { NameForm } from "../common/name-form";
import type { PanelProps } from "../common/props";
import { Thumbnail } from "../common/thumbnail";
import { Snapshots } from "./snapshots";

const KINDS = [
  { value: "saves", label: "Named saves" },
  { value: "snapshots", label: "Snapshots" },
];

export function SavesPanel(props: PanelProps) {
  const kind = useSignal("saves");
  if (props.editor.session.role.value !== "host") return <Saves {...props} />;
  return (
    <>
      <Segments
        legend="Kind"
        options={KINDS}
        chosen={kind.value}
        onChoose={(to) => (kind.value = to)}
      />
      {kind.value === "saves" ? <Saves {...props} /> : <Snapshots {...props} />}
    </>
  );
}

function Saves({ editor }: PanelProps) {
  const { session } = editor;
  const saves = session.saves.value;
  return (
    <>
      <fieldset class="group" disabled={!session.canEdit.value}>
        <NameForm
          label="Save the world as it is now"
          action="Save"
          fallback={`Save ${saves.length + 1}`}
          maxLength={MAX_WORLD_NAME}
          onName={(name) => session.submit({ type: "save", name })}
        />
      </fieldset>
      {saves.length === 0 && (
        <Message
          icon={Bookmark}
          title="No saves yet"
          text="The world is stored all the time. A save keeps one moment of it to come back to."
        />
      )}
      <ul class="saves" aria-label="Saves">
        {saves.toReversed().map((save) => (
          <SaveItem key={save.id} editor={editor} save={save} />
        ))}
      </ul>
    </>
  );
}

function SaveItem({ editor, save }: { editor: Editor; save: Save }) {
  const { session, tasks } = editor;
  const asking = useSignal<"rename" | "delete">();
  const ask = (about?: "rename" | "delete") => () => {
    asking.value = about;
  };
  const made = new Date(save.time * 1000);
  const disabled = !session.canEdit.value;
  const mayChange = session.role.value === "host" || save.person === session.roster.person.value;
  const load = {
    label: "Load",
    disabled,
    run() {
      session.submit({ type: "load_save", save: save.id });
      editor.closeDrawer();
    },
    ...unlessDenied(session.whyDenied(...SWEEPING_POWERS), session),
  };
  const fork = () => tasks.fork({ save: save.id });
  const rename = (name: string) => {
    session.submit({ type: "rename_save", save: save.id, name });
    asking.value = undefined;
  };

  return (
    <li>
      <Thumbnail worldId={session.worldId} kept={`/saves/${save.id}`} />
      <h3>
        <bdi>{save.name}</bdi>
      </h3>
      <p class="note">
        <bdi>{save.author}</bdi> ·{" "}
        <time dateTime={made.toISOString()}>{formatTime(save.time)}</time>
      </p>
      <div class="save-actions">
        <LabelledButton command={load} hint="Put the shared world back to this" />
        <CommandButton command={{ label: "Fork", icon: GitFork, run: fork }} />
        {mayChange && (
          <>
            <CommandButton
              command={{ label: "Rename", icon: Pencil, disabled, run: ask("rename") }}
            />
            <CommandButton
              command={{ label: "Delete", icon: Trash, disabled, run: ask("delete") }}
            />
          </>
        )}
      </div>

      {asking.value === "rename" && (
        <Dialog title="Rename this save" kind="sheet" onClose={ask()}>
          <NameForm
            label="New name"
            action="Rename"
            current={save.name}
            maxLength={MAX_WORLD_NAME}
            autofocus
            onName={rename}
          />
        </Dialog>
      )}
      {asking.value === "delete" && (
        <Confirm
          title="Delete this save?"
          text={`“${save.name}” will be gone for everyone. This cannot be undone.`}
          action="Delete for good"
          onConfirm={() => session.submit({ type: "delete_save", save: save.id })}
          onClose={ask()}
        />
      )}
    </li>
  );
}
