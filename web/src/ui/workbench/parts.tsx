import "../../styles/workbench.css";
import { CommandButton } from "../common/command-button";
import { Counter } from "./counter";
import { IdentityCard } from "./identity-card";
import { FloatingMeasures, SelectionMeasures } from "./measures";
import { OpaqueLayer } from "./opaque-layer";
import type { PartProps } from "./props";
import { Question } from "./questions";
import { TrialBar } from "./trial-bar";

export { Workbench } from "../../workbench/workbench";

export const PARTS = { Counter, SelectionOptions, FloatingOptions, Panels, Cards, Marks };

function SelectionOptions({ workbench }: PartProps) {
  return (
    <>
      <hr />
      <CommandButton command={workbench.commands().shrink} />
      <StudyButtons workbench={workbench} />
      <SelectionMeasures workbench={workbench} />
    </>
  );
}

function FloatingOptions({ workbench }: PartProps) {
  const { showsAllTools, floating } = workbench.editor;
  // A newcomer who takes a pattern from the library only wants to place it.
  if (!showsAllTools.value && !floating.lifted.value && !floating.advanced.value) return null;
  return (
    <>
      <hr />
      <StudyButtons workbench={workbench} />
      <FloatingMeasures workbench={workbench} />
    </>
  );
}

function StudyButtons({ workbench }: PartProps) {
  const { identify, tryIt } = workbench.commands();
  return (
    <>
      <CommandButton command={identify} />
      {!workbench.editor.session.trial.value && <CommandButton command={tryIt} />}
    </>
  );
}

function Panels({ workbench }: PartProps) {
  const trial = workbench.trying.trial.value;
  return (
    <>
      {trial && <TrialBar workbench={workbench} trial={trial} />}
      <Question workbench={workbench} />
    </>
  );
}

function Cards({ workbench }: PartProps) {
  const card = workbench.identifier.card.value;
  return card ? <IdentityCard found={card.found} onClose={() => workbench.closeCards()} /> : null;
}

function Marks({ workbench }: PartProps) {
  const { session, floating } = workbench.editor;
  const isNeeded = session.trial.value ?? (floating.lifted.value && floating.advanced.value);
  return isNeeded ? <OpaqueLayer workbench={workbench} /> : null;
}
