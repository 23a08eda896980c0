import { useSignal } from "@preact/signals";
import { UserRoundCog } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { isFullScreen } from "../../browser/full-screen";
import { isAuthoring } from "../../challenge/authoring";
import { socialCommands } from "../../commands/social";
import { viewCommands } from "../../commands/world";
import { Editor } from "../../editor/editor";
import { followViewLink, viewIn } from "../../social/view-link";
import {
  type DesktopLink,
  desktopLinkIn,
  replacesAuthor,
  takeIdentity,
} from "../../world/desktop-link";
import { followCredentials } from "../../world/follow-credentials";
import { Session } from "../../world/session";
import { replaySpeed } from "../../world/speed";
import { player, takeKeyFromAddress } from "../../world/visitor";
import { CommandButton, LabelledButton } from "../common/command-button";
import { useMount, useTitle } from "../common/hooks";
import { lazy } from "../common/lazy";
import { Message } from "../common/message";
import { OptionsBar } from "../editor/options-bar";
import { ToolRail } from "../editor/tool-rail";
import { Prompts } from "../guide/prompt-card";
import { Notices } from "../notices/notices";
import { Overview } from "../overview/overview";
import { LazyRuleEditor } from "../rules/lazy-rule-editor";
import { ChatButton } from "../social/chat-button";
import { ChatPanel } from "../social/chat-panel";
import { People } from "../social/people";
import { loadWorkbench, WorkbenchPart } from "../workbench/workbench-part";
import { EmptyHint } from "./empty-hint";
import { FullScreenExit } from "./full-screen-exit";
import { GamePanels } from "./game-parts";
import { LazyOverlays, OverviewPanel, TimelineBar } from "./lazy-overlays";
import { PlaybackBar } from "./playback-bar";
import { Refused } from "./refused";
import { SpeciesDock } from "./species-dock";
import { Stage } from "./stage";
import { Title } from "./title";

const InspectorCard = lazy(async () => (await import("../editor/inspector-card")).InspectorCard);

export function WorldPage({ worldId }: { worldId: string }) {
  const link = useMemo(() => desktopLinkIn(location.href), []);
  const agreed = useSignal(replacesAuthor(worldId, link) ? undefined : link);
  if (agreed.value) return <Visit worldId={worldId} link={agreed.value} />;
  return (
    <main class="refused">
      <Message
        icon={UserRoundCog}
        title="Go on as the desktop app’s player?"
        text="This browser has painted here as somebody else. If you switch, it can no longer undo that, or use that player’s plots and saves."
      >
        <button type="button" class="button primary" onClick={() => (agreed.value = link)}>
          Switch to the app’s player
        </button>
        <button type="button" class="button" onClick={() => (agreed.value = { open: link.open })}>
          Stay who I am
        </button>
      </Message>
    </main>
  );
}

function Visit({ worldId, link }: { worldId: string; link: DesktopLink }) {
  const editor = useMemo(() => new Editor(new Session(worldId, player(worldId))), [worldId]);
  const { session } = editor;
  const freeArea = useRef<HTMLDivElement>(null);
  const world = session.world.value;
  const status = session.status.value;
  const panel = editor.drawer.value;

  useTitle(world?.name);
  useMount((unmounted) => {
    followViewLink(viewIn(location.href), session, editor.viewport, {
      reached: () => editor.showTimeline(true),
      missed: (why) => session.toasts.warn(why),
    });
    takeIdentity(worldId, link);
    takeKeyFromAddress(worldId);
    followCredentials(session, unmounted);
    session.join(unmounted);
    loadWorkbench(editor, unmounted);
    const { open } = link;
    if (!open) return;
    let isDue = true;
    session.listen(async () => {
      if (!isDue || !session.isLive.value) return;
      isDue = false;
      (await import("./open-for-desktop")).openForDesktop(editor, open);
    });
  });

  if (status.state === "refused")
    return <Refused worldId={worldId} refusal={status.refusal} world={world} />;
  return (
    <main
      class="world"
      data-status={status.state}
      data-game={world?.game}
      data-past={session.rewind.inPast.value}
      data-trial={session.trial.value !== undefined}
      data-all-tools={editor.showsAllTools.value}
    >
      {world && (
        <>
          <Stage editor={editor} freeArea={freeArea} />
          <Title editor={editor} />
          <PlaybackBar editor={editor} world={world} />
          <div class="bar social-bar">
            <People editor={editor} />
            <ChatButton chat={editor.chat} />
            <LabelledButton command={socialCommands(editor).share} class="button primary share" />
            <CommandButton command={viewCommands(editor).menu} />
          </div>
          <ToolRail editor={editor} />
          <OptionsBar editor={editor} />
          {editor.timelineIsOpen.value && (
            <TimelineBar
              editor={editor}
              speed={replaySpeed(world)}
              onClose={() => editor.showTimeline(false)}
            />
          )}
          <WorkbenchPart name="Panels" editor={editor} />
          <SpeciesDock editor={editor} />
          <GamePanels editor={editor} />
          <Overview
            editor={editor}
            panel={
              <OverviewPanel
                editor={editor}
                onClose={() => (editor.overviewIsOpen.value = false)}
              />
            }
          />
          <ChatPanel editor={editor} />
        </>
      )}
      <div class="free-area" ref={freeArea}>
        {world && !world.game && !isAuthoring.value && !session.trial.value && (
          <EmptyHint editor={editor} />
        )}
        <Prompts editor={editor} />
        {!panel && editor.dialog.value !== "library" && <Notices editor={editor} />}
        <WorkbenchPart name="Cards" editor={editor} />
        {editor.inspector.isOn.value && <InspectorCard editor={editor} />}
      </div>
      {isFullScreen.value && <FullScreenExit />}
      {world && <LazyOverlays editor={editor} world={world} />}
      {editor.rulesAreOpen.value && <LazyRuleEditor editor={editor} />}
    </main>
  );
}
