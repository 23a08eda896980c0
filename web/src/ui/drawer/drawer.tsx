import type { Panel } from "../../editor/editor";
import { type Option, Segments } from "../common/choice";
import { Dialog } from "../common/dialog";
import type { PanelProps } from "../common/props";
import { Notices } from "../notices/notices";
import { HelpPanel } from "./help-panel";
import { ResizePanel } from "./resize-panel";
import { SavesPanel } from "./saves-panel";
import { ViewPanel } from "./view-panel";
import { WorldPanel } from "./world-panel";

const TABS: Option<Panel>[] = [
  { value: "world", label: "World" },
  { value: "resize", label: "Size" },
  { value: "saves", label: "Saves" },
  { value: "view", label: "View" },
  { value: "help", label: "Help" },
];

const PANELS = {
  world: WorldPanel,
  resize: ResizePanel,
  saves: SavesPanel,
  view: ViewPanel,
  help: HelpPanel,
};

/** A game's board is fixed, nobody goes back in a match, and an endless world has no size. */
const HIDDEN: Record<string, Panel[]> = {
  challenge: ["resize"],
  match: ["resize", "saves"],
  endless: ["resize"],
};

/** Everything that is not needed all the time. */
export function Drawer({ panel, editor, world }: PanelProps & { panel: Panel }) {
  const hidden = HIDDEN[world.game ?? world.edges] ?? [];
  const options = TABS.filter(({ value }) => !hidden.includes(value));
  const shown = hidden.includes(panel) ? "world" : panel;
  const Content = PANELS[shown];
  const tabs = (
    <Segments
      legend="Section"
      options={options}
      chosen={shown}
      onChoose={(to) => editor.open(to)}
    />
  );
  return (
    <Dialog title="Menu" heading={tabs} kind="drawer" onClose={() => editor.closeDrawer()}>
      <Content editor={editor} world={world} />
      <Notices editor={editor} />
    </Dialog>
  );
}
