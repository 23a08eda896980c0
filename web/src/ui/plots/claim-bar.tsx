import { X } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { CommandButton, LabelledButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { type Claiming, claimingOf } from "./claiming";

/** Takes the place of the plots' bar while a plot is being marked. */
export function ClaimBar({ editor }: { editor: Editor }) {
  const claiming = claimingOf(editor);
  const stop = () => claiming.stop();
  const claim = () => ({
    label: "Claim",
    shortcut: "Enter" as const,
    disabled: !claiming.canClaim.value,
    run: () => claiming.claim(),
  });
  useMount((unmounted) => {
    const extension = { title: "Plots", commands: () => [claim()], wayOut: () => stop };
    editor.extensions.add(extension, unmounted);
    // The host may stop claims meanwhile.
    unmounted.addEventListener("abort", stop);
  });

  return (
    <section class="bar plots-bar claim-bar" aria-label="Claim a plot">
      <p aria-live="polite" aria-atomic="true">
        <Guidance claiming={claiming} byKeyboard={!!editor.pointer.keyCell.value} />
      </p>
      <label class="check" title="Nothing gets in or out, not even a flood">
        <input
          type="checkbox"
          checked={claiming.walled.value}
          onChange={({ currentTarget }) => (claiming.walled.value = currentTarget.checked)}
        />
        Wall
      </label>
      <LabelledButton class="button primary" command={claim()} />
      <CommandButton command={{ label: "Cancel", icon: X, shortcut: "Esc", run: stop }} />
    </section>
  );
}

function Guidance({ claiming, byKeyboard }: { claiming: Claiming; byKeyboard: boolean }) {
  const [area, problem] = [claiming.area.value, claiming.whyNotThere.value];
  const limit = claiming.maxCells.value?.toLocaleString();
  if (!area) {
    return (
      <>
        <b>{byKeyboard ? "Press X at two corners" : "Drag to mark a plot"}</b>
        <span class="note">{limit ? `Up to ${limit} cells` : "As a host, of any size"}</span>
      </>
    );
  }
  if (problem) return <span class="note warning">{problem}</span>;
  const cells = (area.width * area.height).toLocaleString();
  return (
    <>
      <b>
        {area.width} × {area.height}
      </b>
      <span class="note">{limit ? `${cells} of ${limit} cells` : `${cells} cells`}</span>
    </>
  );
}
