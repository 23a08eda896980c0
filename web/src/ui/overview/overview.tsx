import type { ComponentChildren } from "preact";
import { overviewCommands } from "../../commands/overview";
import type { Editor } from "../../editor/editor";
import { shareView } from "../../social/share-view";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { lazy } from "../common/lazy";
import { FollowingNotice } from "./following-notice";

const Bearings = lazy(async () => (await import("./bearings")).Bearings);

/** The corner that tells what is going on in the world, and whose view this is. */
export function Overview({ editor, panel }: { editor: Editor; panel: ComponentChildren }) {
  const { session, viewport, following } = editor;
  const { inspect, overview, fullScreen } = overviewCommands(editor);
  useMount((unmounted) => shareView(session, viewport, following, unmounted));

  return (
    <>
      {editor.showsAllTools.value && (
        <div class="bar overview-toggle">
          <CommandButton command={inspect} />
          <CommandButton command={fullScreen} />
          <CommandButton command={overview} />
        </div>
      )}
      <div class="overview-corner">
        <FollowingNotice editor={editor} />
        {session.scene.size.value.endless && <Bearings editor={editor} />}
        {editor.overviewIsOpen.value && panel}
      </div>
    </>
  );
}
