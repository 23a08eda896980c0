import type { Editor, Panel } from "../../editor/editor";
import type { WorldInfo } from "../../protocol/generated";
import { type Option, Segments } from "../common/choice";
import { Dialog } from "../common/dialog";
import { ViewPanel } from "../sight/view-panel";
import { Notices } from "../world/notices";
import { HelpPanel } from "./help-panel";
import { ResizePanel } from "./resize-panel";
import { SavesPanel } from "./saves-panel";
import { WorldPanel } from "./world-panel";

export interface PanelProps {
  editor: Editor;
  world: WorldInfo;
}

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

/** Everything that is not needed all the time. */
export function Drawer({ panel, editor, world }: PanelProps & { panel: Panel }) {
  const Content = PANELS[panel];
  const tabs = (
    <Segments legend="Section" options={TABS} chosen={panel} onChoose={(to) => editor.open(to)} />
  );
  return (
    <Dialog title="Menu" heading={tabs} kind="drawer" onClose={() => editor.closeDrawer()}>
      <Content editor={editor} world={world} />
      <Notices editor={editor} />
    </Dialog>
  );
}
