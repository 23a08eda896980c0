import type { Signal } from "@preact/signals";
import { CircleAlert, Eraser, Info, TriangleAlert, Users } from "lucide-preact";
import type { Finding } from "../../protocol/generated";
import { describeLosses, lossesIn } from "../../rules/losses";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { focusSoon } from "./focus";
import { showLine } from "./toml-page";

export type Tab = "species" | "groups" | "toml";

/** Beside a sentence, the line of a file means nothing. */
export function withoutLine(message: string): string {
  return message.replace(/^line \d+[^:]*: (.)/i, (_, first: string) => first.toUpperCase());
}

/** All that the player should know before applying the draft. */
export function Findings({ model, tab }: { model: RuleEditorModel; tab: Signal<Tab> }) {
  const { error } = model.checked.value.report;
  const losses = lossesIn(model.checked.value);
  const { failure, remark, isInConflict } = model;
  const isText =
    tab.value === "toml" || model.draft.value.toml !== undefined || !!model.ruleset.value.family;

  const show = ({ line, species, rule }: Finding) => {
    if (species !== null && !isText) {
      tab.value = "species";
      model.chosen.value = species;
      if (rule !== null) focusSoon(`.rule:nth-child(${rule + 1}) :is(button, select)`);
    } else if (line !== null) {
      tab.value = "toml";
      requestAnimationFrame(() => showLine(line));
    }
  };

  return (
    <div class="findings" role="log" aria-label="Findings">
      {isInConflict.value && (
        <p class="warning conflict">
          <Users /> <span>Somebody changed this world’s rules while you were editing.</span>
          <button type="button" class="button" onClick={() => model.loadTheirs()}>
            Load theirs
          </button>
          <button type="button" class="button" onClick={() => model.keepMine()}>
            Keep mine
          </button>
        </p>
      )}
      {failure.value && (
        <p class="error">
          <CircleAlert /> <span>{failure.value}</span>
        </p>
      )}
      {model.findings.value.map((finding) => (
        <p key={finding.message} class={finding === error ? "error" : "warning"}>
          {finding === error ? <CircleAlert /> : <TriangleAlert />}
          <span>{isText ? finding.message : withoutLine(finding.message)}</span>
          {(finding.line ?? finding.species) !== null && (
            <button type="button" class="chip" onClick={() => show(finding)}>
              Show me
            </button>
          )}
        </p>
      ))}
      {remark.value && (
        <p>
          <Info /> <span>{remark.value}</span>
        </p>
      )}
      {losses.length > 0 && (
        <p class="warning">
          <Eraser /> <span>{describeLosses(losses)} will go when you apply this.</span>
        </p>
      )}
    </div>
  );
}
