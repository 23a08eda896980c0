import { useMemo, useRef } from "preact/hooks";
import { takeKeyFromAddress } from "../../browser/route";
import { Editor } from "../../editor/editor";
import { Session } from "../../world/session";
import { useMount, useTitle } from "../common/hooks";
import { HelpDrawer } from "./help-drawer";
import { Notices } from "./notices";
import { People } from "./people";
import { Refused } from "./refused";
import { Share } from "./share";
import { SpeciesDock } from "./species-dock";
import { Stage } from "./stage";
import { Title } from "./title";
import { ToolRail } from "./tool-rail";
import { Transport } from "./transport";

export function WorldPage({ worldId }: { worldId: string }) {
  const editor = useMemo(() => new Editor(new Session(worldId)), [worldId]);
  const { session } = editor;
  const clearing = useRef<HTMLDivElement>(null);
  const world = session.world.value;
  const status = session.status.value;

  useTitle(world ? `${world.name} · Lifepool` : "Lifepool");
  useMount((unmounted) => {
    const key = takeKeyFromAddress();
    if (key) session.keyring.add(key);
    session.join(unmounted);
  });

  if (status.state === "refused") return <Refused refusal={status.refusal} />;
  return (
    <main class="world" data-status={status.state}>
      {world && (
        <>
          <Stage editor={editor} clearing={clearing} />
          <Title world={world} />
          <Transport editor={editor} world={world} />
          <div class="bar company">
            <People session={session} />
            <Share keyring={session.keyring} access={world.access} />
          </div>
          <ToolRail editor={editor} />
          <SpeciesDock editor={editor} />
        </>
      )}
      <div class="clearing" ref={clearing}>
        <Notices session={session} />
      </div>
      {editor.drawer.value === "help" && <HelpDrawer editor={editor} />}
    </main>
  );
}
