import { wantedSettings } from "../../plots/pending";
import type { Budget, PlotRules, WorldInfo } from "../../protocol/generated";
import type { Session } from "../../world/session";
import { Check } from "../common/check";
import type { PanelProps } from "../common/props";
import { PlotList } from "./plot-list";
import { WallsButton } from "./walls-button";

const PLOT_COUNTS = [1, 2, 3, 5, 10];
const PLOT_SIDES = [8, 16, 32, 64, 128, 256, 512];
const TANKS = [20, 50, 100, 200, 500, 1000, 5000, 20_000];
const REFILLS = [0, 0.2, 1, 2, 5, 10, 50, 200];
const USUAL_BUDGET: Budget = { cells: 500, per_second: 5 };

/** What a host sets so that many can build in one world. */
export function PlotSettings({ editor, world }: PanelProps) {
  const { session } = editor;
  const count = session.game.plots.value.length;
  const close = () => editor.closeDrawer();
  return (
    <>
      <fieldset class="group" disabled={!session.canEdit.value}>
        <ClaimFields session={session} world={world} />
      </fieldset>
      <WallsButton session={session} onPress={close} />
      {count > 0 && (
        <details class="help-section">
          <summary>{count === 1 ? "1 plot" : `${count} plots`}</summary>
          <PlotList editor={editor} onLeave={close} />
        </details>
      )}
      <fieldset class="group" disabled={!session.canEdit.value}>
        <BudgetFields session={session} />
      </fieldset>
    </>
  );
}

function ClaimFields({ session, world }: { session: Session; world: WorldInfo }) {
  const rules = wantedSettings(session).plots ?? { per_player: 0, max_cells: usualPlot(world) };
  const set = (change: Partial<PlotRules>) =>
    session.submit({ type: "configure", plots: { ...rules, ...change } });
  const isOn = rules.per_player > 0;
  const hasPlots = session.game.plots.value.length > 0;
  return (
    <>
      <Check
        checked={isOn}
        onChange={(on) => set({ per_player: +on })}
        about={
          !isOn && hasPlots
            ? "Nobody can claim a new one. The existing ones stay until they are freed."
            : "Only its owner, their guests and hosts can paint in a plot."
        }
      >
        Let players claim plots
      </Check>
      {world.heals && (isOn || hasPlots) && (
        <p class="note warning">This world heals, so what is built in a plot fades too.</p>
      )}
      {isOn && (
        <div class="side-by-side">
          <Amount
            label="Plots for each player"
            offered={PLOT_COUNTS}
            chosen={rules.per_player}
            describe={String}
            onChoose={(per_player) => set({ per_player })}
          />
          <Amount
            label="Largest plot"
            offered={PLOT_SIDES.map((side) => side * side).filter(
              (cells) => cells <= world.width * world.height,
            )}
            chosen={rules.max_cells}
            describe={describeArea}
            onChoose={(max_cells) => set({ max_cells })}
          />
        </div>
      )}
    </>
  );
}

function BudgetFields({ session }: { session: Session }) {
  const { budget } = wantedSettings(session);
  const set = (change: Partial<Budget>) =>
    session.submit({ type: "configure", budget: { ...(budget ?? USUAL_BUDGET), ...change } });
  return (
    <>
      <Check
        checked={!!budget}
        onChange={(on) => set(on ? {} : { cells: 0 })}
        about="Each changed cell uses some up. Hosts have no limit."
      >
        Limit each player’s paint
      </Check>
      {budget && (
        <div class="side-by-side">
          <Amount
            label="A full meter holds"
            offered={TANKS}
            chosen={budget.cells}
            describe={(cells) => `${cells.toLocaleString()} cells`}
            onChoose={(cells) => set({ cells })}
          />
          <Amount
            label="It refills by"
            offered={REFILLS}
            chosen={budget.per_second}
            describe={describeRefill}
            onChoose={(per_second) => set({ per_second })}
          />
        </div>
      )}
    </>
  );
}

/** The largest size of which about a dozen fit into the world. */
function usualPlot({ width, height }: WorldInfo): number {
  const side = PLOT_SIDES.findLast((side) => side <= 128 && 12 * side * side <= width * height);
  return (side ?? Math.min(...PLOT_SIDES)) ** 2;
}

function describeArea(cells: number): string {
  const side = Math.sqrt(cells);
  return Number.isInteger(side) ? `${side} × ${side} cells` : `${cells.toLocaleString()} cells`;
}

function describeRefill(perSecond: number): string {
  if (perSecond === 0) return "Nothing";
  const [amount, unit] = perSecond < 1 ? [perSecond * 60, "minute"] : [perSecond, "second"];
  return `${amount.toLocaleString()} a ${unit}`;
}

interface AmountProps {
  label: string;
  offered: number[];
  /** It is listed too, as the API may have set any number. */
  chosen: number;
  describe(amount: number): string;
  onChoose(amount: number): void;
}

function Amount({ label, offered, chosen, describe, onChoose }: AmountProps) {
  const amounts = [...new Set([...offered, chosen])].sort((a, b) => a - b);
  return (
    <label class="field">
      {label}
      <select value={chosen} onChange={({ currentTarget }) => onChoose(+currentTarget.value)}>
        {amounts.map((amount) => (
          <option key={amount} value={amount}>
            {describe(amount)}
          </option>
        ))}
      </select>
    </label>
  );
}
