import { Download, FolderOpen } from "lucide-preact";
import { download } from "../../browser/download";
import { pickFile } from "../../browser/files";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { readRulesText, ruleNameIn } from "../../rules/rule-file";

/** Each numbered line is an element, and more than these would slow typing down. */
const MOST_NUMBERED_LINES = 2000;

/** Why rules of each family have no sentences. */
const REASONS: Record<string, string> = {
  shape: "This rule uses a neighbourhood or a number of states that sentences cannot express",
  range: "This rule counts cells far beyond the eight neighbours that sentences speak of",
  marks: "This History rule keeps marks, which sentences cannot express",
  table: "These rules come from a Golly rule file, which has no sentences",
};

export function importFile(model: RuleEditorModel, file: File): void {
  void model.reporting(async () => model.write(await readRulesText(file)));
}

/** Puts the caret on a line of the text, counted from 1. */
export function showLine(line: number): void {
  const field = document.querySelector<HTMLTextAreaElement>(".source textarea");
  if (!field) return;
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start);
  const numbered = document.querySelector(`.source li:nth-child(${line})`);
  if (numbered) numbered.scrollIntoView({ block: "center" });
  else field.scrollTop = (field.scrollHeight * line) / lines.length - field.clientHeight / 2;
}

/** The draft as text: a ruleset file, a `.rule` file or a rulestring. */
export function TomlPage({ model, onEdit }: { model: RuleEditorModel; onEdit(): void }) {
  const { toml } = model.draft.value;
  const text = toml ?? model.checked.value.report.toml;
  // Until the server has written the latest change, this is an older draft.
  const isBehind = toml === undefined && !model.report.value;
  const marked = model.findings.value.map(({ line }) => line);
  const { name, family } = model.ruleset.value;
  const ruleName = ruleNameIn(text);
  const lines = text.split("\n");
  const isLong = lines.length > MOST_NUMBERED_LINES;
  const save = () => {
    if (ruleName) download(new Blob([text]), `${ruleName}.rule`);
    else download(new Blob([text], { type: "application/toml" }), `${name}.toml`);
  };

  return (
    <section class="page toml-page" aria-label={family ? "Text" : "TOML"}>
      <div class="chips">
        <button
          type="button"
          class="button"
          onClick={() => pickFile((file) => importFile(model, file))}
        >
          <FolderOpen /> Open a file
        </button>
        {(!family || ruleName) && (
          <button type="button" class="button" disabled={isBehind} onClick={save}>
            <Download /> Download
          </button>
        )}
        <p class="note">
          {family
            ? `${REASONS[family] ?? "These rules have no sentences"}, so you edit the text.`
            : "The same rules as a file. Edit it, or paste another."}
        </p>
      </div>
      <div class="source" data-long={isLong}>
        {/* An unseen copy gives the field its height, and each wrapped line its number. */}
        {!isLong && (
          <ol aria-hidden="true">
            {lines.map((line, at) => (
              <li key={at} data-faulty={marked.includes(at + 1)}>
                <span>{line}</span>
              </li>
            ))}
          </ol>
        )}
        <textarea
          aria-label={family ? "Text of the rules" : "Ruleset file"}
          value={text}
          readOnly={isBehind}
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => model.write(currentTarget.value, "toml")}
          onFocus={onEdit}
        />
      </div>
    </section>
  );
}
