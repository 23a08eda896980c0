import { useSignal } from "@preact/signals";
import { Check, Ellipsis, Presentation, Star } from "lucide-preact";
import { groupedCode } from "../../class/codes";
import { hasWon } from "../../class/progress";
import { openAsHost } from "../../class/teacher-api";
import type { PupilResult } from "../../protocol/generated";
import { cellsInWords } from "../../protocol/text";
import "../../styles/class/grid.css";
import { Confirm } from "../common/confirm";
import { Dialog } from "../common/dialog";
import { formatTime } from "../common/format";
import { Tooltip } from "../common/tooltip";
import { CopyPicture } from "./copy-picture";
import { Projector } from "./projector";

interface Props {
  pupils: PupilResult[];
  onRemove(result: PupilResult): void;
}

export function PupilGrid({ pupils, onRemove }: Props) {
  const opened = useSignal<{ id: string; for: "projector" | "details" | "removal" }>();
  const chosen = pupils.find(({ pupil }) => pupil.id === opened.value?.id);
  const close = () => (opened.value = undefined);
  return (
    <>
      <ul class="pupils" data-many={pupils.length > 12} aria-label="Pupils">
        {pupils.map((result) => (
          <PupilCard
            key={result.pupil.id}
            result={result}
            onOpen={(what) => (opened.value = { id: result.pupil.id, for: what })}
          />
        ))}
      </ul>
      {chosen && opened.value?.for === "projector" && (
        <Projector
          shown={chosen}
          pupils={pupils}
          onShow={({ pupil: { id } }) => (opened.value = { id, for: "projector" })}
          onClose={close}
        />
      )}
      {chosen && opened.value?.for === "details" && (
        <PupilDialog
          result={chosen}
          onRemove={() => (opened.value = { id: chosen.pupil.id, for: "removal" })}
          onClose={close}
        />
      )}
      {chosen && opened.value?.for === "removal" && (
        <Confirm
          title={`Remove ${chosen.pupil.name}?`}
          text="Their copy and their note are deleted for good. They can join again with the code."
          action="Remove"
          cancel="Keep them"
          onConfirm={() => onRemove(chosen)}
          onClose={close}
        />
      )}
    </>
  );
}

interface CardProps {
  result: PupilResult;
  onOpen(what: "projector" | "details"): void;
}

function PupilCard({ result, onOpen }: CardProps) {
  const { pupil, world, keys } = result;
  const isHere = !!world && world.players > 0;
  return (
    <li class="pupil" data-done={hasWon(result) || !!pupil.handed_in}>
      {world && keys ? (
        <button
          type="button"
          class="pupil-picture"
          aria-label={`Open the copy of ${pupil.name}`}
          onClick={() => openAsHost(world.id, keys)}
        >
          <CopyPicture key={world.id} world={world} keys={keys} />
        </button>
      ) : (
        <p class="pupil-picture note">This copy is gone. Joining again makes a new one.</p>
      )}
      <p class="pupil-marks">
        {hasWon(result) && (
          <span>
            Won
            <span role="img" aria-label={`${world?.attempt?.stars} of 3 stars`}>
              {[1, 2, 3].map((star) => (
                <Star key={star} data-earned={star <= (world?.attempt?.stars ?? 0)} />
              ))}
            </span>
          </span>
        )}
        {pupil.handed_in && (
          <span>
            <Check /> Handed in
          </span>
        )}
      </p>
      <div class="pupil-name">
        {" "}
        <span
          class="presence"
          role="img"
          aria-label={isHere ? "Here" : "Away"}
          data-here={isHere}
        />
        <h2 dir="auto" title={pupil.name}>
          {pupil.name}
        </h2>
      </div>
      <div class="pupil-buttons">
        {world && (
          <button
            type="button"
            class="icon-button"
            aria-label={`Put ${pupil.name} on the projector`}
            onClick={() => onOpen("projector")}
          >
            <Presentation />
            <Tooltip text="Put on the projector" />
          </button>
        )}
        <button
          type="button"
          class="icon-button"
          aria-label={`More about ${pupil.name}`}
          onClick={() => onOpen("details")}
        >
          <Ellipsis />
        </button>
      </div>
      {pupil.note && (
        <p class="pupil-note note" dir="auto">
          {pupil.note}
        </p>
      )}
    </li>
  );
}

interface DialogProps {
  result: PupilResult;
  onRemove(): void;
  onClose(): void;
}

function PupilDialog({ result: { pupil, world }, onRemove, onClose }: DialogProps) {
  const best = world?.attempt?.best;
  return (
    <Dialog title={pupil.name} kind="sheet" onClose={onClose}>
      <p>
        {typeof best === "number" && `Won with ${cellsInWords(best)}. `}
        {pupil.handed_in ? `Handed in on ${formatTime(pupil.handed_in)}.` : "Not handed in yet."}
      </p>
      {pupil.note && <blockquote dir="auto">{pupil.note}</blockquote>}
      <p>
        Return code: <b class="class-code">{groupedCode(pupil.return_code)}</b>
      </p>
      <p class="note">With the name, it finds this pupil’s copy on another computer.</p>
      <button type="button" class="button danger" onClick={onRemove}>
        Remove from the class
      </button>
    </Dialog>
  );
}
