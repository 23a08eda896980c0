import { Download, FolderOpen } from "lucide-preact";
import { download } from "../../browser/download";
import { pickFile } from "../../browser/files";
import { MAX_REQUEST_BYTES } from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";

export function importFile(model: RuleEditorModel, file: File): void {
  void model.reporting(async () => {
    if (file.size > MAX_REQUEST_BYTES) throw new Error("That file is too large to be a ruleset.");
    model.write(await file.text());
  });
}

/** Puts the caret on a line of the text, counted from 1. */
export function showLine(line: number): void {
  const field = document.querySelector<HTMLTextAreaElement>(".source textarea");
  if (!field) return;
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start);
  document.querySelector(`.source li:nth-child(${line})`)?.scrollIntoView({ block: "center" });
}

/** The draft as a ruleset file. */
export function TomlPage({ model }: { model: RuleEditorModel }) {
  const { toml } = model.draft.value;
  const text = toml ?? model.checked.value.report.toml;
  // Until the server has written the latest change, this is an older draft.
  const isBehind = toml === undefined && !model.report.value;
  const marked = model.findings.value.map(({ line }) => line);
  const save = () =>
    download(new Blob([text], { type: "application/toml" }), `${model.ruleset.value.name}.toml`);

  return (
    <section class="page toml-page" aria-label="TOML">
      <div class="chips">
        <button
          type="button"
          class="button"
          onClick={() => pickFile((file) => importFile(model, file))}
        >
          <FolderOpen /> Open a file
        </button>
        <button type="button" class="button" disabled={isBehind} onClick={save}>
          <Download /> Download
        </button>
        <p class="note">The same rules as a file. Edit it, or paste another.</p>
      </div>
      <div class="source">
        {/* An unseen copy gives the field its height, and each wrapped line its number. */}
        <ol aria-hidden="true">
          {text.split("\n").map((line, at) => (
            <li key={at} data-faulty={marked.includes(at + 1)}>
              <span>{line}</span>
            </li>
          ))}
        </ol>
        <textarea
          aria-label="Ruleset file"
          value={text}
          readOnly={isBehind}
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => model.write(currentTarget.value, "toml")}
        />
      </div>
    </section>
  );
}
