import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { download } from "../../browser/download";
import { fetchAnimation, fetchStill, type StillFormat } from "../../net/patterns";
import { FORMATS } from "../../protocol/generated";
import { describeEdges } from "../../rules/edges";
import { Check } from "../common/check";
import { Choice } from "../common/choice";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction, useMount } from "../common/hooks";
import type { DialogProps } from "../common/props";
import { RuleFileButton } from "../common/rule-file-button";
import { AnimationFields, animationOf } from "./animation-fields";

type Format = StillFormat | "gif";

/** Saves the selection or the world, as it is at the moment on show, to a file. */
export function ExportDialog({ editor: { session, selection }, world, onClose }: DialogProps) {
  const format = useSignal<Format>("rle");
  const keepsBorder = useSignal(false);
  const percent = useSignal(0);
  const { busy, failure, run } = useAction();
  const closed = useRef<AbortSignal>(null);
  useMount((unmounted) => (closed.current = unmounted));
  const area = selection.area.value;
  const isEndless = session.scene.size.value.endless;
  const { width, height } = area ?? session.scene.bounds.value ?? world;
  const moment = session.rewind.moment.value;
  const palette = session.palette.value;
  const hasBorder = format.value === "rle" && world.edges === "dead" && !area;

  const fetchFile = (form: FormData, signal: AbortSignal) => {
    if (format.value !== "gif") {
      const bounded = (hasBorder && keepsBorder.value) || undefined;
      return fetchStill(world.id, { format: format.value, bounded, ...area, ...moment }, signal);
    }
    const report = (done: number) => (percent.value = done);
    return fetchAnimation(world.id, { ...animationOf(form), ...area }, report, signal);
  };

  const save = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const [form, signal] = [new FormData(event.currentTarget), closed.current];
    if (!signal) return;
    const name = `${world.name}.${format.value}`;
    percent.value = 0;
    void run(async () => {
      download(await fetchFile(form, signal), name);
      onClose();
    });
  };

  return (
    <Dialog
      title={area ? "Export the selection" : "Export the world"}
      kind="sheet"
      onClose={onClose}
    >
      <form onSubmit={save}>
        <p class="note">
          {isEndless && !area && "The box around all that is in it: "}
          {width.toLocaleString()} × {height.toLocaleString()} cells
          {moment && `, in generation ${moment.generation.toLocaleString()}`}
        </p>
        <Choice
          legend="Format"
          options={FORMATS}
          chosen={format.value}
          onChoose={(chosen) => (format.value = chosen)}
        />
        {hasBorder && (
          <div class="setting">
            <Check
              checked={keepsBorder.value}
              onChange={(checked) => (keepsBorder.value = checked)}
            >
              Keep the border for Golly
            </Check>
            <p class="note">
              Without it, Golly runs the cells on an endless plane, so those near the border act
              differently.
            </p>
          </div>
        )}
        {format.value === "rle" && world.edges !== "dead" && !isEndless && !area && (
          <p class="note">
            The file tells Golly that the world has this size and {describeEdges(world.edges)}.
          </p>
        )}
        {["rle", "mc"].includes(format.value) && palette?.family === "table" && (
          <>
            <p class="note">Whoever opens it also needs {palette.name}.rule.</p>
            <RuleFileButton session={session} />
          </>
        )}
        {format.value === "gif" && <AnimationFields rewind={session.rewind} />}
        <Failure text={failure} />
        {!busy ? (
          <button type="submit" class="button primary">
            Download
          </button>
        ) : (
          <div class="progress-row">
            <progress aria-label="Exporting" max={100} value={percent.value} />
            <button type="button" class="button" onClick={onClose}>
              Cancel
            </button>
          </div>
        )}
      </form>
    </Dialog>
  );
}
