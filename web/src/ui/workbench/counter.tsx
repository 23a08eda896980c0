import { useComputed } from "@preact/signals";
import { countsFromEdit, firstCounted } from "../../workbench/go-to";
import type { Session } from "../../world/session";
import { CommandButton } from "../common/command-button";
import { formatToFit } from "../common/format-to-fit";
import { useFreshHistory } from "../common/use-fresh-history";
import type { PartProps } from "./props";

/** The world's generation, with Reset and Go to once all tools are on show. */
export function Counter({ workbench, children }: PartProps) {
  const { session, showsAllTools } = workbench.editor;
  const readout = countsFromEdit(session) ? <SinceEdit session={session} /> : children;
  if (!showsAllTools.value) return <>{readout}</>;
  const { reset, goTo } = workbench.commands();
  const disabled = session.trial.value !== undefined;
  return (
    <>
      {!session.world.value?.game && <CommandButton command={reset} class="icon-button reset" />}
      <CommandButton command={{ ...goTo, icon: undefined, disabled }} class="icon-button counter">
        {readout}
      </CommandButton>
    </>
  );
}

function SinceEdit({ session }: { session: Session }) {
  useFreshHistory(session);
  const count = useComputed(() => {
    const { present, history } = session.rewind;
    return history.value ? formatToFit(Math.max(present.value - firstCounted(session), 0)) : "…";
  });
  return (
    <span class="readout generation">
      <b>{count}</b> since edit
    </span>
  );
}
