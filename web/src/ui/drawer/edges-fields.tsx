import { useSignal } from "@preact/signals";
import { checkRules } from "../../net/rules";
import type { Edges } from "../../protocol/generated";
import { Confirm } from "../common/confirm";
import { EdgesChoice } from "../common/edges-choice";
import { GrowthWarning } from "../common/growth-warning";
import type { PanelProps } from "../common/props";

/** Changes a world's edges. It asks before it cuts an endless world down. */
export function EdgesFields({ editor: { session }, world }: PanelProps) {
  const wanted = useSignal<[Edges, number?]>();
  const asked = wanted.value;
  const isEndless = world.edges === "endless";
  const change = (edges: Edges, shift?: number) =>
    session.submit({ type: "configure", edges, shift });
  const choose = (edges: Edges, shift?: number) => {
    if (!isEndless) change(edges, shift);
    else if (edges !== "endless") wanted.value = [edges, shift];
  };
  const ownRules = async () => (await checkRules(world.id, {})).toml;
  return (
    <>
      <EdgesChoice
        chosen={world.edges}
        shift={world.shift}
        mayBeSphere={world.width === world.height}
        onChoose={choose}
      />
      {isEndless && <GrowthWarning key={world.rules_revision} rules={ownRules} />}
      {asked && (
        <Confirm
          title="Give this world edges?"
          text={`It keeps the ${world.width} × ${world.height} cells where it began. All cells outside them are cut off, for everyone. Undo brings them back.`}
          action="Cut them off"
          cancel="Keep it endless"
          onConfirm={() => change(...asked)}
          onClose={() => (wanted.value = undefined)}
        />
      )}
    </>
  );
}
