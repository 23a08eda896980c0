import { useSignal } from "@preact/signals";
import { LocateFixed, Trash } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { isGuestIn, isOwn, nameOf } from "../../plots/ownership";
import { wantsWall } from "../../plots/pending";
import type { Area, Plot } from "../../protocol/generated";
import { Avatar } from "../common/avatar";
import { Check } from "../common/check";
import { CommandButton } from "../common/command-button";
import { Confirm } from "../common/confirm";
import { PlotGuests } from "./plot-guests";
import "../../styles/plots/list.css";

interface Props {
  editor: Editor;
  /** The player has gone to look at a plot. */
  onLeave(): void;
}

/** The player's own plots come first, and then those that they were let into. */
export function PlotList(props: Props) {
  const { session } = props.editor;
  const rank = (plot: Plot) => (isOwn(plot, session) ? 0 : isGuestIn(plot, session) ? 1 : 2);
  const plots = session.game.plots.value.toSorted((a, b) => rank(a) - rank(b));
  if (plots.length === 0) return null;
  return (
    <ul class="plot-list" aria-label="Plots">
      {plots.map((plot) => (
        <PlotItem key={plot.id} plot={plot} {...props} />
      ))}
    </ul>
  );
}

function PlotItem({ editor, plot, onLeave }: Props & { plot: Plot }) {
  const { session } = editor;
  const isFreeing = useSignal(false);
  const [own, name, { area }] = [isOwn(plot, session), nameOf(plot, session), plot];
  const wallsAreDown = session.world.value?.plots?.walls === false;
  const facts = [
    `${area.width} × ${area.height} at ${area.x}, ${area.y}`,
    !own && plot.walled && !wallsAreDown && "walled",
    isGuestIn(plot, session) && "you may paint",
  ];
  const goTo = () => {
    editor.following.stop();
    editor.viewport.showWhole(withMargin(area));
    onLeave();
  };
  const free = {
    label: own ? "Give up this plot" : "Free this plot",
    icon: Trash,
    disabled: !session.canEdit.value,
    run: () => (isFreeing.value = true),
  };

  return (
    <li aria-label={name}>
      <div class="plot-row">
        <Avatar of={plot.owner} />
        <div>
          <h3>
            <bdi>{name}</bdi>
          </h3>
          <p class="note">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <CommandButton command={{ label: "Go to this plot", icon: LocateFixed, run: goTo }} />
        {(own || session.role.value === "host") && <CommandButton command={free} />}
      </div>
      {own && (
        <fieldset class="group" disabled={!session.canEdit.value}>
          <div class="setting">
            <Check
              checked={wantsWall(plot, session)}
              onChange={(checked) =>
                session.submit({ type: "change_plot", plot: plot.id, walled: checked })
              }
            >
              Wall
            </Check>
            <p class={wallsAreDown ? "note warning" : "note"}>
              {wallsAreDown
                ? "The host has dropped all walls for now."
                : "Nothing gets in or out, not even a flood."}
            </p>
          </div>
          <PlotGuests session={session} plot={plot} />
        </fieldset>
      )}
      {isFreeing.value && (
        <Confirm
          title={own ? "Give up this plot?" : `Free ${name}?`}
          text="Its cells stay, but any wall goes, and anybody may paint there or claim it."
          action={own ? "Give it up" : "Free it"}
          onConfirm={() => session.submit({ type: "free_plot", plot: plot.id })}
          onClose={() => (isFreeing.value = false)}
        />
      )}
    </li>
  );
}

/** So that its wall and its name are in view too. */
function withMargin({ x, y, width, height }: Area): Area {
  const margin = Math.ceil(Math.max(width, height) / 8);
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
