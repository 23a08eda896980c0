import { useSignal } from "@preact/signals";
import { ClipboardPaste, FolderOpen, SearchX, X } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { isTouchDevice } from "../../browser/touch";
import { fileCommands } from "../../commands/patterns";
import type { Editor } from "../../editor/editor";
import { deleteStamp, ownStamps } from "../../editor/own-stamps";
import { fetchLibrary, libraryPictureUrl } from "../../net/patterns";
import type { LibraryEntry, Stamp } from "../../protocol/generated";
import { Confirm } from "../common/confirm";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useLoaded, useMount } from "../common/hooks";
import { Message } from "../common/message";
import type { DialogProps } from "../common/props";
import { matches } from "../common/search";
import { Notices } from "../notices/notices";
import { GhostPicture } from "./ghost-picture";

/** Every way to get a pattern in hand: built in, kept, from a file, or as text. */
export function LibraryDialog({ editor, onClose }: DialogProps) {
  const { loaded: entries, error } = useLoaded(fetchLibrary);
  const query = useSignal("");
  const pasting = useSignal(false);
  const kept = useSignal(ownStamps());
  const own = kept.value.filter(({ name }) => matches(query.value, [name]));
  const found = (entries ?? []).filter(({ name, group, about, credit }) =>
    matches(query.value, [name, group, about, credit]),
  );
  const forget = (stamp: Stamp) => {
    deleteStamp(stamp);
    kept.value = ownStamps();
  };

  return (
    <Dialog title="Library" kind="drawer" onClose={onClose}>
      <div class="library-tools">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search by name, kind or discoverer"
          autofocus={!isTouchDevice()}
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
        <button type="button" class="button" onClick={fileCommands(editor).open.run}>
          <FolderOpen /> Open a file
        </button>
        <button
          type="button"
          class="button"
          aria-expanded={pasting.value}
          onClick={() => (pasting.value = !pasting.value)}
        >
          <ClipboardPaste /> Paste text
        </button>
      </div>
      {pasting.value && <PasteBox editor={editor} />}
      {own.length > 0 && <OwnStamps editor={editor} stamps={own} onForget={forget} />}
      {[...new Set(found.map(({ group }) => group))].map((group) => (
        <section key={group} class="library-group" aria-label={group}>
          <h3>{group}</h3>
          {found
            .filter((entry) => entry.group === group)
            .map((entry) => (
              <Entry key={entry.id} editor={editor} entry={entry} />
            ))}
        </section>
      ))}
      {entries && found.length + own.length === 0 && (
        <Message icon={SearchX} title="Nothing found" text="Try fewer words, or open a file." />
      )}
      <Failure text={error?.message} />
      <Notices editor={editor} />
    </Dialog>
  );
}

function PasteBox({ editor }: { editor: Editor }) {
  const box = useRef<HTMLTextAreaElement>(null);
  useMount(() => box.current?.focus());
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    editor.importer.take(String(new FormData(event.currentTarget).get("text")));
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        Pattern text
        <textarea ref={box} name="text" placeholder="bo$2bo$3o!" spellcheck={false} required />
      </label>
      <button type="submit" class="button primary">
        Use this pattern
      </button>
    </form>
  );
}

function Entry({ editor, entry }: { editor: Editor; entry: LibraryEntry }) {
  return (
    <button type="button" class="entry" onClick={() => editor.importer.takeFromLibrary(entry)}>
      <span class="tile-picture">
        <img src={libraryPictureUrl(entry.id)} alt="" loading="lazy" />
      </span>
      <b>{entry.name}</b>
      <span class="note">{entry.about}</span>
      {entry.credit && <i class="note">{entry.credit}</i>}
    </button>
  );
}

interface OwnStampsProps {
  editor: Editor;
  stamps: Stamp[];
  onForget(stamp: Stamp): void;
}

function OwnStamps({ editor, stamps, onForget }: OwnStampsProps) {
  const toDelete = useSignal<Stamp>();
  const asked = toDelete.value;
  return (
    <section class="library-group" aria-label="Your stamps">
      <h3>Your stamps</h3>
      {stamps.map((stamp) => (
        <div key={stamp.name + stamp.pattern} class="own-stamp">
          <button
            type="button"
            class="entry"
            onClick={() => editor.importer.take(stamp.pattern, { repeats: true })}
          >
            <GhostPicture ghost={stamp.ghost} palette={editor.session.palette.value} />
            <b>{stamp.name}</b>
            <span class="note">
              {stamp.ghost.area.width} × {stamp.ghost.area.height} cells
            </span>
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label={`Forget ${stamp.name}`}
            onClick={() => (toDelete.value = stamp)}
          >
            <X />
          </button>
        </div>
      ))}
      {asked && (
        <Confirm
          title="Forget this stamp?"
          text={`“${asked.name}” will be gone from this browser.`}
          action="Forget it"
          onConfirm={() => onForget(asked)}
          onClose={() => (toDelete.value = undefined)}
        />
      )}
    </section>
  );
}
