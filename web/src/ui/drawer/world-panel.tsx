import { useSignal } from "@preact/signals";
import {
  Copy,
  Download,
  Film,
  FlaskConical,
  GraduationCap,
  LayoutGrid,
  Trash,
} from "lucide-preact";
import { fileCommands } from "../../commands/patterns";
import { type Configure, MAX_WORLD_NAME } from "../../protocol/generated";
import { Check } from "../common/check";
import { DeleteWorld } from "../common/delete-world";
import { Description } from "../common/description-form";
import { lazy } from "../common/lazy";
import { NameForm } from "../common/name-form";
import type { PanelProps } from "../common/props";
import { RuleFileButton } from "../common/rule-file-button";
import { WorldRuleBrowser } from "../rules/lazy-rule-browser";
import { EdgesFields } from "./edges-fields";
import { HealingFields } from "./healing-fields";

const MakeChallengeButton = lazy(
  async () => (await import("../challenge/make-challenge-button")).MakeChallengeButton,
);

const PlotSettings = lazy(async () => (await import("../plots/plot-settings")).PlotSettings);

export function WorldPanel({ editor, world }: PanelProps) {
  const { session, tasks } = editor;
  const deleting = useSignal(false);
  const browsing = useSignal(false);
  const isHost = session.role.value === "host";
  const isSandbox = !world.game;
  const deniedReason = session.whyDenied("rules");
  const isLocked = !session.canEdit.value || !!deniedReason;
  const configure = (change: Configure) => session.submit({ type: "configure", ...change });

  return (
    <>
      <fieldset class="group" disabled={isLocked}>
        <NameForm
          label="World name"
          action="Rename"
          current={world.name}
          maxLength={MAX_WORLD_NAME}
          onName={(name) => configure({ name })}
        />
      </fieldset>
      <Description editor={editor} world={world} />
      {isSandbox && (
        <fieldset class="group" disabled={isLocked}>
          <EdgesFields editor={editor} world={world} />
          {isHost && (
            <Check
              checked={world.keep_running}
              onChange={(checked) => configure({ keep_running: checked })}
            >
              Keep running with nobody here
            </Check>
          )}
        </fieldset>
      )}
      {deniedReason && (
        <p class="note">Only hosts may change the name, the edges and the description here.</p>
      )}
      {isSandbox && (
        <>
          <HealingFields editor={editor} world={world} />
          <div class="wrapping-buttons">
            <button type="button" class="button" onClick={() => editor.openRules()}>
              <FlaskConical /> Edit the rules
            </button>
            <button type="button" class="button" onClick={() => (browsing.value = true)}>
              <LayoutGrid /> Browse rules
            </button>
          </div>
          <RuleFileButton session={session} />
        </>
      )}
      {isHost && isSandbox && (
        <>
          <hr />
          <PlotSettings editor={editor} world={world} />
        </>
      )}
      <hr />
      <MakeChallengeButton editor={editor} />
      {world.game !== "match" && (isHost || !world.class) && (
        <button
          type="button"
          class="button"
          onClick={() => (editor.hostingDialog.value = "assignment")}
        >
          <GraduationCap /> Set as an assignment
        </button>
      )}
      <div class="side-by-side">
        <button type="button" class="button" onClick={() => tasks.download(world.name)}>
          <Download /> Download
        </button>
        <button type="button" class="button" onClick={() => tasks.fork({})}>
          <Copy /> Duplicate
        </button>
      </div>
      <p class="note">
        The file holds the cells, rules, labels and settings. Upload it in the lobby of any Lifepool
        server.
      </p>
      <button type="button" class="button" onClick={fileCommands(editor).export.run}>
        <Film /> Export a pattern or picture
      </button>

      {isHost && (
        <>
          <hr />
          <button type="button" class="button danger" onClick={() => (deleting.value = true)}>
            <Trash /> Delete this world
          </button>
        </>
      )}
      {browsing.value && (
        <WorldRuleBrowser editor={editor} onClose={() => (browsing.value = false)} />
      )}
      {deleting.value && (
        <DeleteWorld
          name={world.name}
          onConfirm={() => tasks.delete()}
          onClose={() => (deleting.value = false)}
        />
      )}
    </>
  );
}
