import { Plus, X } from "lucide-preact";
import { MAX_PLOT_GUESTS, type Player, type Plot, type PlotChange } from "../../protocol/generated";
import type { Session } from "../../world/session";

/** Who else may paint in one's own plot, and who of those here could be let in. */
export function PlotGuests({ session, plot }: { session: Session; plot: Plot }) {
  const { roster } = session;
  const change = (change: Omit<PlotChange, "plot">) =>
    session.submit({ type: "change_plot", plot: plot.id, ...change });
  // Players are listed without their person, so a member is known by name and colour.
  const isMember = ({ name, color }: Player) =>
    [plot.owner, ...plot.guests].some((it) => it.name === name && it.color === color);
  const others = roster.players.value.filter(
    (player) => player.role === "editor" && !roster.isYou(player.id) && !isMember(player),
  );
  const isFull = plot.guests.length >= MAX_PLOT_GUESTS;

  return (
    <>
      {plot.guests.length > 0 && (
        <div class="field">
          May paint in it
          <div class="plot-people">
            {plot.guests.map(({ person, name, color }) => (
              <button
                key={person}
                type="button"
                class="button"
                style={{ "--color": color }}
                aria-label={`Shut out ${name}`}
                onClick={() => change({ shut_out: person })}
              >
                <bdi>{name}</bdi> <X />
              </button>
            ))}
          </div>
        </div>
      )}
      <div class="field">
        Let somebody in
        {isFull || others.length === 0 ? (
          <p class="note">
            {isFull
              ? `A plot has ${MAX_PLOT_GUESTS} guests at most.`
              : "When other players are here, you can pick them."}
          </p>
        ) : (
          <div class="plot-people">
            {others.map(({ id, name, color }) => (
              <button
                key={id}
                type="button"
                class="button"
                style={{ "--color": color }}
                aria-label={`Let in ${name}`}
                onClick={() => change({ let_in: id })}
              >
                <bdi>{name}</bdi> <Plus />
              </button>
            ))}
          </div>
        )}
      </div>
    </>
  );
}
