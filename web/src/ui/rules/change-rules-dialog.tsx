import type { Editor } from "../../editor/editor";
import { createWorld } from "../../net/api";
import { applyRules, checkRules } from "../../net/rules";
import type { NamedRule } from "../../protocol/generated";
import { startAfresh, whyNotChangeRules } from "../../rules/change-rules";
import { describeLosses, lossesIn } from "../../rules/losses";
import { edgesForFill } from "../../rules/named-rules";
import { createFilledWorld } from "../../rules/new-world";
import type { RuleFile } from "../../rules/rule-file";
import { renamingsOfStates } from "../../rules/species-mapping";
import { enterWorld } from "../../world/recent-worlds";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction, useLoaded } from "../common/hooks";
import { RulePicture } from "./rule-picture";

interface Props {
  editor: Editor;
  rules: NamedRule | RuleFile;
  onDraft?(rules: string): void;
  onClose(): void;
}

/** Offers what can be done with rules from the browser or a file. */
export function ChangeRulesDialog(props: Props) {
  // Another file may be dropped while it is open.
  const text = "text" in props.rules ? props.rules.text : props.rules.name;
  return <Offers key={text} text={text} {...props} />;
}

function Offers({ editor, rules, text, onDraft, onClose }: Props & { text: string }) {
  const { session } = editor;
  const { worldId } = session;
  const named = "text" in rules ? undefined : rules;
  const { loaded: checked, error } = useLoaded(async () => {
    const report = await checkRules(worldId, { rules: text, renamings: [] });
    const renamings = renamingsOfStates(session.palette.value, report.palette);
    if (renamings.length === 0) return { report, renamings };
    return { report: await checkRules(worldId, { rules: text, renamings }), renamings };
  });
  const { report, renamings = [] } = checked ?? {};
  const { busy, failure, run } = useAction();
  const losses = report ? lossesIn({ report }) : [];
  const deniedReason = session.world.value?.game
    ? "The rules of this world are fixed."
    : whyNotChangeRules(session);

  const changeHere = async (how: Promise<void>) => {
    await how;
    editor.closeOverlays();
    editor.rulesAreOpen.value = false;
  };
  const openNewWorld = async () => {
    const world = { rules: text, access: session.world.value?.access };
    const { width, height } = session.scene.size.value;
    const made =
      named && !named.scene
        ? createFilledWorld({ ...world, width, height, edges: edgesForFill(named) }, named)
        : createWorld({ ...world, scene: named?.scene ?? undefined });
    enterWorld(await made);
  };
  const offers = [
    named &&
      !deniedReason &&
      !session.whyDenied("clear") && {
        label: named.scene ? "Apply, and start with its scene" : "Apply, and fill at random",
        action: () => changeHere(startAfresh(session, named)),
      },
    !deniedReason && {
      label: "Apply, and keep the cells",
      action: () => changeHere(applyRules(worldId, { rules: text, renamings })),
    },
    onDraft && { label: "Try it in the editor", action: async () => onDraft(text) },
    { label: "Open a new world with it", action: openNewWorld },
  ].filter((offer) => !!offer);

  return (
    <Dialog title={named?.title ?? `${rules.name}.rule`} kind="sheet" onClose={onClose}>
      {named && <RulePicture rule={named} />}
      <p>{named?.about ?? report?.palette?.about}</p>
      <Failure text={error?.message || report?.error?.message || failure} />
      {!error && !report?.error && (
        <>
          {offers.map(({ label, action }, index) => (
            <button
              key={label}
              type="button"
              class={index ? "button" : "button primary"}
              aria-disabled={busy || !report}
              onClick={() => busy || !report || run(action)}
            >
              {label}
            </button>
          ))}
          <p class="note">
            {deniedReason ?? "Applying changes this world for everyone. You can undo it."}
            {!deniedReason && losses.length > 0 && ` ${describeLosses(losses)} will go.`}
          </p>
        </>
      )}
    </Dialog>
  );
}
