import type { Editor } from "../../editor/editor";
import type { WorldInfo } from "../../protocol/generated";

/** For what is shown only once the world has arrived. */
export interface PanelProps {
  editor: Editor;
  world: WorldInfo;
}

export interface DialogProps extends PanelProps {
  onClose(): void;
}
