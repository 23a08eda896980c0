import { useSignal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { Access, Measure, Person, SnapshotId } from "../../protocol/generated";
import { banLoopholes, type Fix } from "../../social/loopholes";
import { type ModerationAction, moderationActionsFor } from "../../social/moderation";
import { Advice } from "../common/advice";
import { Avatar } from "../common/avatar";
import { Confirm } from "../common/confirm";
import { LoopholeAdvice } from "../share/loophole-advice";
import { RevertDialog } from "./revert-dialog";

interface Props {
  worldId: string;
  access: Access;
  person: Person;
  onMeasure(measure: Measure): Promise<"done" | "too_old" | "failed">;
  onFix(fix: Fix): Promise<boolean>;
  onRestore(snapshot: SnapshotId): void;
}

/** Somebody in the host's list, and what can be done about them. */
export function PersonRow({ worldId, access, person, onMeasure, onFix, onRestore }: Props) {
  const isOpen = useSignal(false);
  const asking = useSignal<ModerationAction>();
  const outOfReach = useSignal<"before_revert" | "after_revert">();
  // The server's list tells of neither.
  const isLinkRenewed = useSignal(false);
  const isNetworkBanned = useSignal(false);

  const actions = moderationActionsFor(person).filter(
    ({ value }) => value !== "ban_address" || !isNetworkBanned.value,
  );
  const asked = asking.value;

  const take = async (measure: Measure) => {
    const outcome = await onMeasure(measure);
    if (outcome === "too_old") outOfReach.value = "after_revert";
    if (outcome === "done" && (measure === "ban_address" || measure === "unban"))
      isNetworkBanned.value = measure === "ban_address";
  };
  const choose = (action: ModerationAction) => {
    if (action.value === "revert" && person.beyond_undo) outOfReach.value = "before_revert";
    else if (action.about) asking.value = action;
    else void take(action.value);
  };
  const fix = async (fix: Fix) => {
    if ((await onFix(fix)) && "renew" in fix) isLinkRenewed.value = true;
  };
  const loopholes = banLoopholes(isLinkRenewed.value ? null : person.link, access).map((it) => (
    <LoopholeAdvice key={it.action} of={it} onFix={fix} />
  ));

  return (
    <li>
      <button
        type="button"
        class="person"
        aria-expanded={isOpen.value}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        <Avatar of={person} />
        <span>
          <bdi>{person.name}</bdi>{" "}
          <small class="note">{describePerson(person, isNetworkBanned.value)}</small>
        </span>
        <ChevronDown />
      </button>
      {isOpen.value && (
        <div class="moderation-actions">
          {actions.length === 0 && <p class="note">Hosts cannot be muted, kicked or banned.</p>}
          {actions.map((action) => (
            // Those that need explaining are the drastic ones.
            <button
              key={action.value}
              type="button"
              class={action.about ? "button danger" : "button"}
              onClick={() => choose(action)}
            >
              {action.label}
            </button>
          ))}
          {person.banned && person.beyond_undo && (
            <Advice action="See the snapshot" onAction={() => (outOfReach.value = "after_revert")}>
              Some of what they did can no longer be reverted.
            </Advice>
          )}
          {person.banned && !isNetworkBanned.value && loopholes}
        </div>
      )}
      {asked && (
        <Confirm
          title={`${asked.label}?`}
          text={
            <>
              <bdi class="author">{person.name}</bdi>: {asked.about}
            </>
          }
          action={asked.label}
          cancel="Cancel"
          onConfirm={() => take(asked.value)}
          onClose={() => (asking.value = undefined)}
        >
          {asked.value === "ban" && loopholes}
        </Confirm>
      )}
      {outOfReach.value && (
        <RevertDialog
          worldId={worldId}
          person={person}
          onRevert={
            outOfReach.value === "before_revert" && person.gestures > 0
              ? () => take("revert")
              : undefined
          }
          onRestore={onRestore}
          onClose={() => (outOfReach.value = undefined)}
        />
      )}
    </li>
  );
}

function describePerson(person: Person, isNetworkBanned: boolean): string {
  const { here, role, muted, banned, gestures } = person;
  const ban = isNetworkBanned ? "banned with their network" : "banned";
  const presence = banned ? ban : here ? "here" : "away";
  const edits = gestures > 0 && `${gestures.toLocaleString()} ${gestures === 1 ? "edit" : "edits"}`;
  return [presence, role, muted && "muted", edits].filter(Boolean).join(" · ");
}
