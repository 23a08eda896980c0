import "../../styles/workbench.css";
import { CommandButton } from "../common/command-button";
import { Counter } from "./counter";
import { IdentityCard } from "./identity-card";
import { FloatingMeasures, SelectionMeasures } from "./measures";
import type { PartProps } from "./props";
import { Question } from "./questions";
import { TrialBar } from "./trial-bar";
import { TrialLayer } from "./trial-layer";

export { Workbench } from "../../workbench/workbench";

export const PARTS = { Counter, SelectionOptions, FloatingOptions, Panels, Cards, Marks };

function SelectionOptions({ workbench }: PartProps) {
  const { shrink, advance, advanceBy } = workbench.commands();
  return (
    <>
      <SelectionMeasures editor={workbench.editor} />
      <hr />
      <CommandButton command={shrink} />
      <CommandButton command={advance} />
      <CommandButton command={advanceBy} />
      <StudyButtons workbench={workbench} />
    </>
  );
}

function FloatingOptions({ workbench }: PartProps) {
  const { retreat, advance, advanceBy } = workbench.commands();
  return (
    <>
      <FloatingMeasures editor={workbench.editor} />
      <hr />
      <CommandButton command={retreat} />
      <CommandButton command={advance} />
      <CommandButton command={advanceBy} />
      <StudyButtons workbench={workbench} />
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
  const trial = workbench.editor.session.trial.value;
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
  const trial = workbench.editor.session.trial.value;
  return trial ? <TrialLayer workbench={workbench} trial={trial} /> : null;
}
