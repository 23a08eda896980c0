import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isOn, turn } from "../../browser/view-settings";
import { MAX_STEP } from "../../protocol/generated";
import { advance } from "../../workbench/advance";
import { parseGenerations, type TypedGenerations } from "../../workbench/generation-text";
import { goTo } from "../../workbench/go-to";
import { LabelledButton } from "../common/command-button";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useMount } from "../common/hooks";
import { useFreshHistory } from "../common/use-fresh-history";
import type { PartProps } from "./props";

const TOO_FAR = `That is too far. Go ${MAX_STEP.toLocaleString()} generations ahead at most.`;

/** The same number is often wanted again. */
let lastAdvance = "";

/** The dialog that asks for a number of generations, if one is open. */
export function Question({ workbench }: PartProps) {
  const { editor, question } = workbench;
  const trial = workbench.trying.trial.value;
  if (question.value === "go to") return <GoToDialog workbench={workbench} />;
  if (question.value === "go to in trial" && trial) {
    return (
      <GenerationsDialog
        workbench={workbench}
        title="Go to a generation of the trial"
        label="Generation"
        action="Go"
        note="Such as 1,000, 1e3, +50 or -50. The trial began at 0, and only you see it."
        use={({ amount, isRelative }) => {
          const target = amount + (isRelative ? trial.generation.value : 0);
          if (target < 0) throw new Error("The trial began at generation 0.");
          if (target - trial.generation.value > MAX_STEP) throw new Error(TOO_FAR);
          if (editor.floating.lifted.value) editor.floating.place();
          editor.drawing.queue.add(() => trial.goTo(target));
        }}
      />
    );
  }
  if (question.value !== "advance") return null;
  return (
    <GenerationsDialog
      workbench={workbench}
      title="Advance the pattern"
      label="Generations"
      action="Advance"
      note="The pattern runs alone, and floats until you place it. A minus takes generations back."
      initial={lastAdvance}
      use={({ amount }) => {
        if (amount > MAX_STEP) throw new Error(TOO_FAR);
        lastAdvance = String(amount);
        advance(editor, amount);
      }}
    />
  );
}

function GoToDialog({ workbench }: PartProps) {
  const { editor } = workbench;
  const { reset } = workbench.commands();
  useFreshHistory(editor.session);
  const resetAndClose = () => {
    workbench.closeCards();
    reset.run();
  };
  return (
    <GenerationsDialog
      workbench={workbench}
      title="Go to a generation"
      label="Generation"
      action="Go"
      note="Such as 1,000, 1e3, +50 or -50. Only you see the past. To reach the future, the world pauses and steps for everyone."
      use={(typed) => goTo(editor, typed)}
    >
      {!editor.session.world.value?.game && (
        <>
          <label class="check">
            <input
              type="checkbox"
              checked={isOn("countFromEdit")}
              onChange={(event) => turn("countFromEdit", event.currentTarget.checked)}
            />
            Count generations from the last edit
          </label>
          <LabelledButton
            command={{ ...reset, run: resetAndClose }}
            about="For everyone. Undo takes it back."
          />
        </>
      )}
    </GenerationsDialog>
  );
}

interface Props extends PartProps {
  title: string;
  label: string;
  action: string;
  note: string;
  initial?: string;
  /** It throws a sentence to show if the number will not do. */
  use(typed: TypedGenerations): void;
  children?: ComponentChildren;
}

function GenerationsDialog(props: Props) {
  const { workbench, title, label, action, note, initial = "", use, children } = props;
  const field = useRef<HTMLInputElement>(null);
  const text = useSignal(initial);
  const failure = useSignal("");
  const close = () => (workbench.question.value = undefined);
  useMount(() => {
    field.current?.focus();
    field.current?.select();
  });
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      const typed = parseGenerations(text.value);
      if (!typed) throw new Error("Type a whole number, such as 30.");
      use(typed);
      close();
    } catch (error) {
      failure.value = (error as Error).message;
    }
  };
  return (
    <Dialog title={title} kind="sheet" onClose={close}>
      <form class="generations" onSubmit={submit}>
        <input
          ref={field}
          aria-label={label}
          placeholder={label}
          autocomplete="off"
          enterkeyhint="go"
          maxLength={24}
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
            failure.value = "";
          }}
        />
        <button type="submit" class="button primary">
          {action}
        </button>
      </form>
      <Failure text={failure.value} />
      <p class="note">{note}</p>
      {children}
    </Dialog>
  );
}
