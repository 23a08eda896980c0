import type { Signal } from "@preact/signals";
import { CircleAlert, Eraser, Info, TriangleAlert, Users } from "lucide-preact";
import type { Finding, Loss } from "../../protocol/generated";
import { lossesIn } from "../../rules/draft";
import type { Workshop } from "../../rules/workshop";
import { focusSoon } from "./focus";
import type { Tab } from "./rule-editor";
import { showLine } from "./toml-page";

/** The latest that the server found. They stay while it checks again, so that nothing jumps. */
export function findingsOf({ verdict }: Workshop): Finding[] {
  const { error, warnings } = verdict.value.report;
  return error ? [error, ...warnings] : warnings;
}

/** Beside a sentence, the line of a file means nothing. */
export function withoutLine(message: string): string {
  return message.replace(/^line \d+[^:]*: (.)/i, (_, first: string) => first.toUpperCase());
}

export function sayLosses(losses: Loss[]): string {
  const each = losses.map(
    ({ species, cells }) =>
      `${cells.toLocaleString()} ${species} ${cells === 1 ? "cell" : "cells"}`,
  );
  return new Intl.ListFormat("en-GB").format(each);
}

/** All that the player should know before applying the draft. */
export function Findings({ workshop, tab }: { workshop: Workshop; tab: Signal<Tab> }) {
  const { error } = workshop.verdict.value.report;
  const losses = lossesIn(workshop.verdict.value);
  const { failure, remark, isInConflict } = workshop;
  const isText = tab.value === "toml" || workshop.draft.value.toml !== undefined;

  const show = ({ line, species, rule }: Finding) => {
    if (species !== null && !isText) {
      tab.value = "species";
      workshop.chosen.value = species;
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
          <button type="button" class="button" onClick={() => workshop.loadTheirs()}>
            Load theirs
          </button>
          <button type="button" class="button" onClick={() => workshop.keepMine()}>
            Keep mine
          </button>
        </p>
      )}
      {failure.value && (
        <p class="error">
          <CircleAlert /> <span>{failure.value}</span>
        </p>
      )}
      {findingsOf(workshop).map((finding) => (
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
          <Eraser /> <span>{sayLosses(losses)} will go when you apply this.</span>
        </p>
      )}
    </div>
  );
}
