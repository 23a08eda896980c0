import { computed, signal } from "@preact/signals";
import { isOn, turn } from "../browser/view-settings";
import type { Label } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import type { Session } from "../world/session";
import type { Chat } from "./chat";

/** A label that is being worded. A new one has no id, and the origin at which it was placed. */
export type OpenLabel = Partial<Label> & { at: Point; origin?: Point };

/** How this player pins, moves and rewords labels. */
export class Labelling {
  /** The next click, tap or X on the world places a new label, or the one that is `moving`. */
  readonly aim = signal<{ moving?: Label }>();
  readonly open = signal<OpenLabel>();

  /** Why this player cannot pin a label, if that is so. */
  readonly deniedReason = computed(() => {
    if (this.session.role.value === "viewer") return "Only those who can paint pin labels.";
    if (this.session.rewind.inPast.value) return "Labels are pinned in the present.";
    return this.session.isLive.value ? this.chat.deniedReason.value : "There is no connection.";
  });

  /** With the moves that the server has not answered yet, so that a dropped label stays put. */
  readonly shown = computed(() =>
    this.session.outbox.unanswered.value.reduce((labels, { intent }) => {
      if (intent.type !== "edit_label") return labels;
      return labels.map((it) => (it.id === intent.label ? { ...it, at: intent.at ?? it.at } : it));
    }, this.session.labels.value),
  );

  constructor(
    private readonly session: Session,
    private readonly chat: Chat,
  ) {}

  mayChange({ person }: Label): boolean {
    const { canEdit, role, roster } = this.session;
    return canEdit.value && (role.value === "host" || (!!person && person === roster.person.value));
  }

  startAiming(moving?: Label): void {
    if (isOn("hideLabels")) turn("hideLabels", false);
    this.open.value = undefined;
    this.chat.isAiming.value = false;
    this.aim.value = { moving };
  }

  place(at: Point): void {
    const moving = this.aim.value?.moving;
    this.aim.value = undefined;
    if (moving) this.move(moving, at);
    else this.open.value = { at, origin: this.session.origin.value };
  }

  move({ id }: Label, at: Point): void {
    this.session.submit({ type: "edit_label", label: id, at });
  }
}
