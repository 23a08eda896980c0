import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isOn, turn } from "../../browser/view-settings";
import { MAX_STEP } from "../../protocol/generated";
import { advance } from "../../workbench/advance";
import { parseGenerations, type TypedGenerations } from "../../workbench/generation-text";
import { firstCounted, goTo, LONGEST_STEP } from "../../workbench/go-to";
import { Check } from "../common/check";
import { LabelledButton } from "../common/command-button";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useMount } from "../common/hooks";
import { useFreshHistory } from "../common/use-fresh-history";
import type { PartProps } from "./props";

const TOO_FAR = `That is too far. Go ${MAX_STEP.toLocaleString()} generations ahead at most.`;

const STEPPING_NOTE =
  "Such as 1,000, +50 or -50. Only you see the past. To reach the future, the world pauses and steps for everyone.";
const JUMPING_NOTE = `Such as 500, +50, -50, 1e9 or 2^30. Only you see the past. The future is for everyone: the world pauses and goes there. More than ${LONGEST_STEP.toLocaleString()} ahead is a jump, which Undo takes back.`;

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
      lead={<PresentGeneration workbench={workbench} />}
      note={editor.session.world.value?.game ? STEPPING_NOTE : JUMPING_NOTE}
      use={(typed) => goTo(editor, typed)}
    >
      {!editor.session.world.value?.game && (
        <>
          <Check
            checked={isOn("countFromEdit")}
            onChange={(checked) => turn("countFromEdit", checked)}
          >
            Count generations from the last edit
          </Check>
          <LabelledButton
            command={{ ...reset, run: resetAndClose }}
            about="It brings the cells back for everyone. The counter goes on."
          />
        </>
      )}
    </GenerationsDialog>
  );
}

/** With all its digits, for which the counter may have no room. */
function PresentGeneration({ workbench }: PartProps) {
  const { session } = workbench.editor;
  const count = Math.max(session.rewind.present.value - firstCounted(session), 0);
  return (
    <p class="present-generation">
      The world is at <b>{count.toLocaleString()}</b>.
    </p>
  );
}

interface Props extends PartProps {
  title: string;
  label: string;
  action: string;
  /** Shown above the field. */
  lead?: ComponentChildren;
  note: string;
  initial?: string;
  /** It throws a sentence to show if the number will not do. */
  use(typed: TypedGenerations): void;
  children?: ComponentChildren;
}

function GenerationsDialog(props: Props) {
  const { workbench, title, label, action, lead, note, initial = "", use, children } = props;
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
      {lead}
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
