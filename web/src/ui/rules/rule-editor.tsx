import { useSignal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import { fetchOwnRules, textOf } from "../../rules/draft";
import { Workshop } from "../../rules/workshop";
import "../../styles/rules/index.css";
import { type Option, Segments } from "../common/choice";
import { Dialog } from "../common/dialog";
import { useMount } from "../common/hooks";
import { ApplyBar } from "./apply-bar";
import { BookFields } from "./book-fields";
import { Findings } from "./findings";
import { GroupsPage } from "./groups-page";
import { Preview } from "./preview";
import { SpeciesList } from "./species-list";
import { SpeciesPage } from "./species-page";
import { importFile, TomlPage } from "./toml-page";

export type Tab = "species" | "groups" | "toml";

const TABS: Option<Tab>[] = [
  { value: "species", label: "Species" },
  { value: "groups", label: "Groups" },
  { value: "toml", label: "TOML" },
];

/** A draft lasts as long as the visit. */
const workshops = new WeakMap<Editor, Workshop>();

export async function openRuleEditor(editor: Editor) {
  const { session } = editor;
  const workshop =
    workshops.get(editor) ?? new Workshop(session, await fetchOwnRules(session.worldId));
  workshops.set(editor, workshop);
  if (!workshop.isChanged.value) workshop.chosen.value = editor.species.value;
  return <RuleEditor editor={editor} workshop={workshop} />;
}

function RuleEditor({ editor, workshop }: { editor: Editor; workshop: Workshop }) {
  const tab = useSignal<Tab>(workshop.draft.value.toml === undefined ? "species" : "toml");
  useMount((unmounted) => workshop.start(unmounted));

  const book = workshop.book.value;
  const number = Math.min(workshop.chosen.value, book.species.length - 1);
  // The sentences would be those of an earlier draft, and a change to them would drop the text.
  const isUnread = textOf(workshop.draft.value) !== undefined && !workshop.report.value?.book;

  const onDrop = (event: DragEvent) => {
    // The page would take it for a pattern.
    event.stopPropagation();
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    tab.value = "toml";
    importFile(workshop, file);
  };

  const heading = (
    <>
      <h2>Rules</h2>
      <Segments
        legend="View"
        options={TABS}
        chosen={tab.value}
        onChoose={(to) => (tab.value = to)}
      />
    </>
  );
  return (
    <Dialog
      title="Rule editor"
      heading={heading}
      kind="sheet workshop"
      onClose={() => (editor.rulesAreOpen.value = false)}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a button opens files too */}
      <div class="workbench" onDrop={onDrop}>
        {tab.value === "toml" ? (
          <TomlPage workshop={workshop} />
        ) : (
          <fieldset class="pages" disabled={isUnread}>
            {tab.value === "groups" ? (
              <GroupsPage workshop={workshop} />
            ) : (
              <>
                <SpeciesList workshop={workshop} chosen={number} />
                <SpeciesPage key={number} workshop={workshop} number={number} />
              </>
            )}
          </fieldset>
        )}
        <div class="aside">
          <Preview editor={editor} workshop={workshop} species={number} />
          <BookFields workshop={workshop} disabled={isUnread} />
        </div>
      </div>
      <footer>
        <Findings workshop={workshop} tab={tab} />
        <ApplyBar editor={editor} workshop={workshop} />
      </footer>
    </Dialog>
  );
}
