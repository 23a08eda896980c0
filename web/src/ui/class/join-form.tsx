import { useSignal } from "@preact/signals";
import { GraduationCap } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { joinClass } from "../../class/pupil-api";
import type { ApiError } from "../../net/api";
import { type Assignment, type JoinClass, MAX_PLAYER_NAME } from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import { Failure } from "../common/failure";
import { useAction, useMount } from "../common/hooks";
import { CodeField } from "./code-field";

/** Asks for a pupil's name, and for their return code if the name is taken. */
export function JoinForm({ assignment }: { assignment: Assignment }) {
  const { code, title, task, joined_as } = assignment;
  const name = useRef<HTMLInputElement>(null);
  const returnCode = useRef<HTMLInputElement>(null);
  const isTaken = useSignal(false);
  const { busy, failure, run } = useAction();
  useMount(() => joined_as.length > 0 || name.current?.focus());

  const join = (who: JoinClass) =>
    run(() =>
      joinClass(code, who).catch((error: ApiError) => {
        if (error.code === "conflict") isTaken.value = true;
        throw error;
      }),
    );
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    void join({ name: oneLine(name.current?.value ?? ""), return_code: returnCode.current?.value });
  };

  return (
    <form class="join-card" onSubmit={submit}>
      <GraduationCap />
      <h1 dir="auto">{title}</h1>
      {task && <p dir="auto">{task}</p>}
      {joined_as.map((name) => (
        <button
          key={name}
          type="button"
          class="button primary"
          disabled={busy}
          onClick={() => join({ name })}
        >
          <span>
            Continue as <bdi>{name}</bdi>
          </span>
        </button>
      ))}
      <label class="field">
        {joined_as.length > 0 ? "Somebody else? Your name" : "Your name"}
        <input ref={name} maxLength={MAX_PLAYER_NAME} autocomplete="off" required />
      </label>
      <Failure text={failure} />
      {isTaken.value && <CodeField label="Return code" field={returnCode} placeholder="___-___" />}
      <button
        type="submit"
        class={joined_as.length > 0 ? "button" : "button primary"}
        disabled={busy}
      >
        Join
      </button>
      <p class="note">You get your own copy. Your teacher can see it, and the class cannot.</p>
    </form>
  );
}
