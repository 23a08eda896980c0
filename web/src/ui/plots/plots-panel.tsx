import { useSignal } from "@preact/signals";
import { Fence, LandPlot } from "lucide-preact";
import { unlessDenied } from "../../commands/command";
import type { Editor } from "../../editor/editor";
import { isOwn } from "../../plots/ownership";
import { LabelledButton } from "../common/command-button";
import { Dialog } from "../common/dialog";
import { ClaimBar } from "./claim-bar";
import { claimingOf } from "./claiming";
import { PaintMeter } from "./paint-meter";
import { PlotList } from "./plot-list";
import { WallsButton } from "./walls-button";
import "../../styles/plots/bar.css";

/** A small bar with the player's paint, and the ways to a new plot and to those that exist. */
export function PlotsPanel({ editor }: { editor: Editor }) {
  const { session } = editor;
  const claiming = claimingOf(editor);
  const listIsOpen = useSignal(false);
  const close = () => (listIsOpen.value = false);
  const [role, plots] = [session.role.value, session.game.plots.value];
  const { budget, plots: rules } = session.world.value ?? {};
  const whyNoMore = claiming.whyNoMore.value;
  const own = plots.filter((plot) => isOwn(plot, session)).length;

  const isOpenForClaims = role !== "viewer" && !!rules?.per_player;
  if (claiming.isOn.value && isOpenForClaims) return <ClaimBar editor={editor} />;
  // Somebody who has all their plots needs no button that says so all the time.
  const offersClaim = isOpenForClaims && !(whyNoMore && own > 0);
  const hasMeter = budget && role === "editor";
  const hasList = plots.length > 0 || listIsOpen.value;
  if (!offersClaim && !hasMeter && !hasList) return null;

  const claim = {
    label: "Claim a plot",
    icon: LandPlot,
    disabled: !session.canEdit.value,
    run() {
      const byKeyboard = document.activeElement?.matches(":focus-visible");
      claiming.start();
      if (!byKeyboard) return;
      // This button is about to go, and the focus would be lost with it.
      document.querySelector<HTMLElement>(".stage")?.focus();
      editor.keyCursor.steer([0, 0]);
    },
    ...unlessDenied(whyNoMore, session),
  };
  const list = {
    label: own === 1 ? "Your plot" : own > 1 ? "Your plots" : "Plots",
    icon: Fence,
    run: () => (listIsOpen.value = true),
  };
  return (
    <section class="bar plots-bar" aria-label="Plots and paint">
      {hasMeter && <PaintMeter session={session} budget={budget} />}
      {offersClaim && <LabelledButton command={claim} hint="Mark a piece of the world as yours" />}
      {hasList && <LabelledButton command={list} hint="Walls, guests, and who has a plot" />}
      {listIsOpen.value && (
        <Dialog title="Plots" kind="sheet" onClose={close}>
          <PlotList editor={editor} onLeave={close} />
          {plots.length === 0 && <p class="note">Nobody has a plot now.</p>}
          {own > 0 && whyNoMore && <p class="note">{whyNoMore}</p>}
          {role === "host" && <WallsButton session={session} onPress={close} />}
        </Dialog>
      )}
    </section>
  );
}
