import { sightCommands } from "../../commands/sight";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { Coordinates } from "./coordinates";
import { FollowingNotice } from "./following-notice";
import { Minimap } from "./minimap";
import { Population } from "./population";

/** The corner that tells what is going on in the world, and whose view this is. */
export function Overview({ editor }: { editor: Editor }) {
  const { sight, pointedAt } = editor;
  const { inspect, overview } = sightCommands(editor);
  const palette = sight.session.palette.value;
  useMount((unmounted) => sight.linkViews(unmounted));

  return (
    <>
      <div class="bar overview-toggle">
        <CommandButton command={inspect} />
        <CommandButton command={overview} />
      </div>
      <div class="corner">
        <FollowingNotice following={sight.following} />
        {sight.overviewIsOpen.value && palette && (
          <section class="bar overview" aria-label="Overview">
            <div>
              <Minimap sight={sight} palette={palette} />
              <Coordinates scene={sight.session.scene} palette={palette} pointedAt={pointedAt} />
            </div>
            <Population sight={sight} palette={palette} />
          </section>
        )}
      </div>
    </>
  );
}
