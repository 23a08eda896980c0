import type { PanelProps } from "../common/props";
import { Drawer } from "../drawer/drawer";
import { PatternDialogs } from "../patterns/pattern-dialogs";
import { HostingDialogs } from "../social/hosting-dialogs";

/** The drawer and the dialogs, whichever are open. */
export function Overlays(props: PanelProps) {
  const panel = props.editor.drawer.value;
  return (
    <>
      {panel && <Drawer panel={panel} {...props} />}
      <PatternDialogs {...props} />
      <HostingDialogs {...props} />
    </>
  );
}
