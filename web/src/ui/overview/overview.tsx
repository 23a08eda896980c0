import { overviewCommands } from "../../commands/overview";
import type { Editor } from "../../editor/editor";
import { shareView } from "../../social/share-view";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { lazy } from "../common/lazy";
import { Coordinates } from "./coordinates";
import { FollowingNotice } from "./following-notice";
import { Population } from "./population";

const Minimap = lazy(async () => (await import("./minimap")).Minimap);
const Bearings = lazy(async () => (await import("./bearings")).Bearings);

/** The corner that tells what is going on in the world, and whose view this is. */
export function Overview({ editor }: { editor: Editor }) {
  const { session, viewport, following, pointer } = editor;
  const { inspect, overview, fullScreen } = overviewCommands(editor);
  const palette = session.palette.value;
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
        {editor.overviewIsOpen.value && palette && (
          <section class="bar overview" aria-label="Overview">
            <div>
              <Minimap editor={editor} palette={palette} />
              <Coordinates scene={session.scene} palette={palette} pointedAt={pointer.cell} />
            </div>
            <Population editor={editor} palette={palette} />
          </section>
        )}
      </div>
    </>
  );
}
