import { useSignal } from "@preact/signals";
import { GraduationCap } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { tidyAddress } from "../../browser/route";
import { groupedCode, joinPath, plainCode, teachPath } from "../../class/codes";
import { ownClasses } from "../../class/own-classes";
import { fetchAssignment } from "../../class/pupil-api";
import type { Assignment } from "../../protocol/generated";
import { Failure } from "../common/failure";
import { useAction, useMount, useTitle } from "../common/hooks";
import { Link } from "../common/link";
import { ClassFrame } from "./class-frame";
import { CodeField } from "./code-field";
import { JoinForm } from "./join-form";

/** Asks a pupil for the class's code, unless the link has it, and then for their name. */
export function JoinPage({ code }: { code?: string }) {
  const assignment = useSignal<Assignment>();
  const followsLink = useSignal(code !== undefined);
  const field = useRef<HTMLInputElement>(null);
  const { busy, failure, run } = useAction();
  useTitle(assignment.value?.title ?? "Join a class");

  const find = (typed: string) =>
    run(async () => {
      if (!plainCode(typed)) throw new Error("Type the code that your teacher shows.");
      assignment.value = await fetchAssignment(plainCode(typed));
      tidyAddress(joinPath(typed));
    });
  useMount(async () => {
    if (code) await find(code);
    followsLink.value = false;
  });
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    void find(field.current?.value ?? "");
  };

  return (
    <ClassFrame back={{ href: "/", label: "Lobby" }}>
      {assignment.value ? (
        <JoinForm assignment={assignment.value} />
      ) : (
        !followsLink.value && (
          <>
            <form class="join-card" onSubmit={submit}>
              <GraduationCap />
              <h1>Join a class</h1>
              <CodeField
                label="Class code"
                field={field}
                initial={code}
                placeholder="___-___-___"
              />
              <Failure text={failure} />
              <button type="submit" class="button primary" disabled={busy}>
                Next
              </button>
            </form>
            <ForTeachers />
          </>
        )
      )}
    </ClassFrame>
  );
}

function ForTeachers() {
  const classes = ownClasses();
  return (
    <section class="for-teachers">
      <h2>{classes.length > 0 ? "Classes that you teach" : "Are you the teacher?"}</h2>
      <ul>
        {classes.map(({ code, title }) => (
          <li key={code}>
            <Link href={teachPath(code)} class="own-class">
              <bdi>{title}</bdi> <span class="class-code note">{groupedCode(code)}</span>
            </Link>
          </li>
        ))}
      </ul>
      <p class="note">
        To start a class, open any world or challenge, and choose “Set as an assignment” in its
        menu.
      </p>
    </section>
  );
}
