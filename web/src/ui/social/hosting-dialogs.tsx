import type { PanelProps } from "../common/props";
import { ShareDialog } from "../share/share-dialog";
import { PeopleDialog } from "./people-dialog";

/** Whichever of the dialogs about links and people is open. */
export function HostingDialogs({ editor, world }: PanelProps) {
  const { hostingDialog, session } = editor;
  const close = () => (hostingDialog.value = undefined);
  const role = session.role.value;
  if (hostingDialog.value === "share") {
    return <ShareDialog key={role} editor={editor} world={world} onClose={close} />;
  }
  if (hostingDialog.value !== "people" || role !== "host") return null;
  return <PeopleDialog worldId={world.id} roster={session.roster.players} onClose={close} />;
}
