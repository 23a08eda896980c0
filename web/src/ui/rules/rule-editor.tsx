import { useSignal } from "@preact/signals";
import { pickFile } from "../../browser/files";
import type { Editor } from "../../editor/editor";
import { modelWithKeptDraft } from "../../rules/keep-rule-draft";
import { textOf } from "../../rules/rule-draft";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import "../../styles/rules/index.css";
import { type Option, Segments } from "../common/choice";
import { Dialog } from "../common/dialog";
import { useMount } from "../common/hooks";
import { ApplyBar } from "./apply-bar";
import { Findings, type Tab } from "./findings";
import { GroupsPage } from "./groups-page";
import { WorldRuleBrowser } from "./lazy-rule-browser";
import { Preview } from "./preview";
import { RulesetFields } from "./ruleset-fields";
import { SpeciesList } from "./species-list";
import { SpeciesPage } from "./species-page";
import { importFile, TomlPage } from "./toml-page";

const TABS: Option<Tab>[] = [
  { value: "species", label: "Species" },
  { value: "groups", label: "Groups" },
  { value: "toml", label: "TOML" },
];

/** A model outlasts the dialog, so that its undo does too. */
const models = new WeakMap<Editor, RuleEditorModel>();

export async function openRuleEditor(editor: Editor) {
  const model = models.get(editor) ?? (await modelWithKeptDraft(editor.session));
  models.set(editor, model);
  if (!model.isChanged.value) model.chosen.value = editor.toolbox.species.value;
  return <RuleEditor editor={editor} model={model} />;
}

function RuleEditor({ editor, model }: { editor: Editor; model: RuleEditorModel }) {
  const tab = useSignal<Tab>(
    model.draft.value.toml === undefined || !model.isChanged.value ? "species" : "toml",
  );
  const browsing = useSignal(false);
  useMount((unmounted) => model.start(unmounted));

  const ruleset = model.ruleset.value;
  const number = Math.min(model.chosen.value, ruleset.species.length - 1);
  // The sentences would be those of an earlier draft, and a change to them would drop the text.
  const isUnread = textOf(model.draft.value) !== undefined && !model.report.value?.book;

  const open = (file: File) => {
    tab.value = "toml";
    importFile(model, file);
  };
  const onDrop = (event: DragEvent) => {
    // The page would take it for a pattern.
    event.stopPropagation();
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) open(file);
  };

  const heading = (
    <>
      <h2>Rules</h2>
      {!ruleset.family && (
        <Segments
          legend="View"
          options={TABS}
          chosen={tab.value}
          onChoose={(to) => (tab.value = to)}
        />
      )}
    </>
  );
  return (
    <>
      <Dialog
        title="Rule editor"
        heading={heading}
        kind="sheet rule-editor"
        onClose={() => (editor.rulesAreOpen.value = false)}
      >
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a button opens files too */}
        <div class="rule-editor-body" onDrop={onDrop}>
          {tab.value === "toml" || ruleset.family ? (
            // It stays on show if typing turns the text into rules that have sentences.
            <TomlPage model={model} onEdit={() => (tab.value = "toml")} />
          ) : (
            <fieldset class="pages" disabled={isUnread}>
              {tab.value === "groups" ? (
                <GroupsPage model={model} />
              ) : (
                <>
                  <SpeciesList model={model} chosen={number} />
                  <SpeciesPage key={number} model={model} number={number} />
                </>
              )}
            </fieldset>
          )}
          <div class="aside">
            <Preview editor={editor} model={model} species={number} />
            <RulesetFields
              model={model}
              disabled={isUnread}
              onBrowse={() => (browsing.value = true)}
              onFile={() => pickFile(open)}
            />
          </div>
        </div>
        <footer>
          <Findings model={model} tab={tab} />
          <ApplyBar editor={editor} model={model} />
        </footer>
      </Dialog>
      {browsing.value && (
        <WorldRuleBrowser
          editor={editor}
          onDraft={(rules) => model.startFrom(rules)}
          onClose={() => (browsing.value = false)}
        />
      )}
    </>
  );
}
