import { useMemo, useRef } from "preact/hooks";
import { takeKeyFromAddress } from "../../browser/route";
import { viewCommands } from "../../editor/commands";
import { Editor } from "../../editor/editor";
import { Session } from "../../world/session";
import { useMount, useTitle } from "../common/hooks";
import { Drawer } from "../drawer/drawer";
import { OptionsBar } from "../editor/options-bar";
import { ToolRail } from "../editor/tool-rail";
import { PatternDialogs } from "../patterns/pattern-dialogs";
import { Overview } from "../sight/overview";
import { TimelineBar } from "../timeline/timeline-bar";
import { CommandButton } from "./command-button";
import { Notices } from "./notices";
import { People } from "./people";
import { Refused } from "./refused";
import { Share } from "./share";
import { SpeciesDock } from "./species-dock";
import { Stage } from "./stage";
import { Title } from "./title";
import { Transport } from "./transport";

export function WorldPage({ worldId }: { worldId: string }) {
  const editor = useMemo(() => new Editor(new Session(worldId)), [worldId]);
  const { session } = editor;
  const clearing = useRef<HTMLDivElement>(null);
  const world = session.world.value;
  const status = session.status.value;
  const panel = editor.drawer.value;

  useTitle(world ? `${world.name} · Lifepool` : "Lifepool");
  useMount((unmounted) => {
    const key = takeKeyFromAddress();
    if (key) session.keyring.add(key);
    session.join(unmounted);
  });

  if (status.state === "refused")
    return <Refused refusal={status.refusal} wasInside={world !== undefined} />;
  return (
    <main class="world" data-status={status.state} data-past={session.rewind.inPast.value}>
      {world && (
        <>
          <Stage editor={editor} clearing={clearing} />
          <Title session={session} />
          <Transport editor={editor} world={world} />
          <div class="bar company">
            <People sight={editor.sight} />
            <Share keyring={session.keyring} access={world.access} />
            <CommandButton command={viewCommands(editor).menu} />
          </div>
          <ToolRail editor={editor} />
          <OptionsBar editor={editor} />
          {editor.timelineIsOpen.value && <TimelineBar editor={editor} speed={world.speed} />}
          <SpeciesDock editor={editor} />
          <Overview editor={editor} />
        </>
      )}
      <div class="clearing" ref={clearing}>
        {!panel && editor.dialog.value !== "library" && <Notices editor={editor} />}
      </div>
      {world && panel && <Drawer panel={panel} editor={editor} world={world} />}
      {world && <PatternDialogs editor={editor} world={world} />}
    </main>
  );
}
