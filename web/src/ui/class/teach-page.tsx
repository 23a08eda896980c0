import { useSignal } from "@preact/signals";
import {
  Download,
  KeyRound,
  Lock,
  Play,
  QrCode,
  SearchX,
  Snowflake,
  Trash,
  WifiOff,
} from "lucide-preact";
import { download } from "../../browser/download";
import { navigate } from "../../browser/route";
import { groupedCode, joinPath, teachPath } from "../../class/codes";
import { summaryOf } from "../../class/progress";
import type { TeacherApi } from "../../class/teacher-api";
import { adminKey } from "../../net/admin-key";
import type { ApiError } from "../../net/api";
import type { ClassResults } from "../../protocol/generated";
import { sharedUrlOf } from "../../social/network-address";
import { Confirm } from "../common/confirm";
import { CopyField } from "../common/copy-field";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction, useTitle } from "../common/hooks";
import { LoopbackWarning } from "../common/loopback-warning";
import { Message } from "../common/message";
import { Board } from "./board";
import { ClassFrame } from "./class-frame";
import { PupilGrid } from "./pupil-grid";
import { ScreenDialog } from "./screen-dialog";
import { isFinal, useResults } from "./use-results";

/** The teacher's view of a class. */
export function TeachPage({ code }: { code: string }) {
  const { api, results, error, refresh } = useResults(code);
  useTitle(results?.assignment.title ?? "Class");
  return (
    <ClassFrame back={{ href: "/class", label: "Your classes" }}>
      {results && !isFinal(error) ? (
        <Class api={api} results={results} error={error} refresh={refresh} />
      ) : (
        error && <NoClass error={error} />
      )}
    </ClassFrame>
  );
}

function NoClass({ error: { code, message } }: { error: ApiError }) {
  if (code === "not_found") {
    const text = "It may have been deleted, or may have expired.";
    return <Message icon={SearchX} title="There is no such class" text={text} />;
  }
  if (code === "unauthorized")
    return <Message icon={Lock} title="This page is for the teacher" text={message} />;
  return <Message icon={WifiOff} title="The class did not load" text={message} />;
}

interface Props {
  api: TeacherApi;
  results: ClassResults;
  error?: ApiError;
  refresh(): Promise<void>;
}

function Class({ api, results, error, refresh }: Props) {
  const { assignment, pupils } = results;
  const { code, title, task, frozen } = assignment;
  const opened = useSignal<"board" | "links" | "delete">();
  const close = () => (opened.value = undefined);
  const { busy, failure, run } = useAction();
  const change = (action: () => Promise<void>) => run(() => action().finally(refresh));

  return (
    <>
      <header class="class-header">
        <div>
          <h1 dir="auto">{title}</h1>
          {task && <p dir="auto">{task}</p>}
        </div>
        <button type="button" class="code-button" onClick={() => (opened.value = "board")}>
          <b class="class-code">{groupedCode(code)}</b>{" "}
          <span class="note">
            <QrCode /> Show on the board
          </span>
        </button>
      </header>
      <div class="class-actions">
        <p>
          {frozen && <b class="frozen-mark">Frozen · </b>}
          {summaryOf(results)}
        </p>
        <button
          type="button"
          class="button primary"
          aria-busy={busy}
          onClick={() => busy || change(() => api.setFrozen(!frozen))}
        >
          {frozen ? <Play /> : <Snowflake />} {frozen ? "Unfreeze all" : "Freeze all"}
        </button>
        <button
          type="button"
          class="button"
          onClick={() => run(async () => download(await api.resultsFile(), `${title}.csv`))}
        >
          <Download /> Results (CSV)
        </button>
        <button type="button" class="button" onClick={() => (opened.value = "links")}>
          <KeyRound /> Links
        </button>
        <button type="button" class="button danger" onClick={() => (opened.value = "delete")}>
          <Trash /> Delete class
        </button>
      </div>
      <Failure text={failure || (error && `This is not up to date. ${error.message}`)} />
      {pupils.length > 0 ? (
        <PupilGrid pupils={pupils} onRemove={(it) => change(() => api.removePupil(it))} />
      ) : (
        <Board results={results} />
      )}
      <p class="note class-footer">
        This browser remembers the class. To open it anywhere else, keep the teacher’s link from
        “Links”.
      </p>
      {opened.value === "board" && (
        <ScreenDialog title="How to join" onClose={close}>
          <Board results={results} />
        </ScreenDialog>
      )}
      {opened.value === "links" && <LinksDialog api={api} onClose={close} />}
      {opened.value === "delete" && (
        <Confirm
          title="Delete this class?"
          text="Every pupil’s copy, name and note is deleted for good. Download the results first if you need them."
          action="Delete it all"
          onConfirm={() => run(() => api.deleteClass(pupils).then(() => navigate("/class")))}
          onClose={close}
        />
      )}
    </>
  );
}

function LinksDialog({ api: { code, key }, onClose }: { api: TeacherApi; onClose(): void }) {
  return (
    <Dialog title="Links" kind="sheet" onClose={onClose}>
      <h3>For your pupils</h3>
      <CopyField
        label="Pupils’ link"
        action="Copy link"
        text={sharedUrlOf(joinPath(code))}
        primary
      />
      <LoopbackWarning />
      {key !== adminKey() && (
        <>
          <h3>For you</h3>
          <CopyField
            label="Teacher’s link"
            action="Copy link"
            text={sharedUrlOf(`${teachPath(code)}#key=${key}`)}
          />
          <p class="note">
            Keep it somewhere safe, as a browser can forget. Whoever opens it can do all that you
            can.
          </p>
        </>
      )}
    </Dialog>
  );
}
