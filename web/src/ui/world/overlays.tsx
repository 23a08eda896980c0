import "../../styles/overlays.css";
import { AssignmentDialog } from "../class/assignment-dialog";
import type { PanelProps } from "../common/props";
import { Drawer } from "../drawer/drawer";
import { PublishDialog } from "../gallery/publish-dialog";
import { ExportDialog } from "../patterns/export-dialog";
import { LibraryDialog } from "../patterns/library-dialog";
import { MismatchDialog } from "../patterns/mismatch-dialog";
import { SaveStampDialog } from "../patterns/save-stamp-dialog";
import { ChangeRulesDialog } from "../rules/change-rules-dialog";
import { ShareDialog } from "../share/share-dialog";
import { LabelDialog } from "../social/label-dialog";
import { PeopleDialog } from "../social/people-dialog";
import { AboutDialog } from "./about-dialog";

// These have places of their own on the page, and only their code comes with the rest.
export { OverviewPanel } from "../overview/overview-panel";
export { TimelineBar } from "../timeline/timeline-bar";

const DIALOGS = { library: LibraryDialog, export: ExportDialog, keep: SaveStampDialog };

/** The drawer and the dialogs, whichever are open. */
export function Overlays(props: PanelProps) {
  const { drawer, dialog, hostingDialog, importer, labelling, session } = props.editor;
  const mismatch = importer.mismatch.value;
  const PatternDialog = !mismatch && dialog.value && DIALOGS[dialog.value];
  const role = session.role.value;
  const closing = (open: { value: unknown }) => ({ onClose: () => (open.value = undefined) });
  return (
    <>
      {drawer.value && <Drawer panel={drawer.value} {...props} />}
      {mismatch && (
        <MismatchDialog {...props} mismatch={mismatch} {...closing(importer.mismatch)} />
      )}
      {importer.ruleFile.value && (
        <ChangeRulesDialog
          editor={props.editor}
          rules={importer.ruleFile.value}
          {...closing(importer.ruleFile)}
        />
      )}
      {PatternDialog && <PatternDialog {...props} {...closing(dialog)} />}
      {labelling.open.value && (
        <LabelDialog {...props} label={labelling.open.value} {...closing(labelling.open)} />
      )}
      {hostingDialog.value === "about" && <AboutDialog {...props} {...closing(hostingDialog)} />}
      {hostingDialog.value === "share" && (
        <ShareDialog key={role} {...props} {...closing(hostingDialog)} />
      )}
      {hostingDialog.value === "publish" && (
        <PublishDialog {...props} {...closing(hostingDialog)} />
      )}
      {hostingDialog.value === "assignment" && (
        <AssignmentDialog {...props} {...closing(hostingDialog)} />
      )}
      {hostingDialog.value === "people" && role === "host" && (
        <PeopleDialog
          worldId={session.worldId}
          access={props.world.access}
          roster={session.roster.players}
          onRestored={closing(hostingDialog).onClose}
          {...closing(hostingDialog)}
        />
      )}
    </>
  );
}
