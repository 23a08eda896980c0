import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { pickFile } from "../../browser/files";
import { isTouchDevice } from "../../browser/touch";
import { createWorld } from "../../net/api";
import { fetchLibrary } from "../../net/patterns";
import {
  ACCESS,
  type Access,
  type Edges,
  type Lobby,
  MAX_WORLD_NAME,
  type NamedRule,
  type Size,
  USUAL_SIZE,
} from "../../protocol/generated";
import { isVisible, oneLine } from "../../protocol/text";
import { edgesForFill } from "../../rules/named-rules";
import { createFilledWorld } from "../../rules/new-world";
import { type RuleFile, readRulesText, ruleNameIn } from "../../rules/rule-file";
import { enterWorld } from "../../world/recent-worlds";
import { turnedToSuit } from "../../world/screen-shape";
import { Advice } from "../common/advice";
import { Choice } from "../common/choice";
import { Dialog } from "../common/dialog";
import { EdgesChoice } from "../common/edges-choice";
import { GrowthWarning } from "../common/growth-warning";
import { useAction, useLoaded } from "../common/hooks";
import { RulesChoice } from "../common/rules-choice";
import { SubmitBar } from "../common/submit-bar";
import { ListingChoice, SizeFields } from "../common/world-fields";
import { RuleBrowser } from "../rules/lazy-rule-browser";
import { SceneChoice, type Start } from "./scene-choice";

const SCENE_EDGES = { value: undefined, label: "The scene's", about: "" };

/** Stands for a file's text in the list of rules. */
const BROUGHT = "(brought)";

interface Props {
  lobby: Lobby;
  /** The last one that was dropped on the page. */
  ruleFile?: RuleFile;
  onClose(): void;
}

/** A scene suggests a size, rules and edges. Whatever the player has set goes before those. */
export function NewWorldDialog({ lobby, ruleFile, onClose }: Props) {
  const scenes = useLoaded(fetchLibrary).loaded?.filter(({ scene }) => scene) ?? [];
  const size = useSignal<Partial<Size>>({});
  const start = useSignal<Start>();
  const rules = useSignal<string>();
  const browsed = useSignal<NamedRule>();
  const brought = useSignal<{ title: string; text: string }>();
  const browsing = useSignal(false);
  const edges = useSignal<Edges>();
  const shift = useSignal<number>();
  const access = useSignal<Access>("open");
  const unlisted = useSignal(true);
  const { busy, failure, run } = useAction();

  const scene = start.value === "fill" ? undefined : start.value;
  const fillFor = start.value === "fill" ? browsed.value : undefined;
  const empty = {
    width: Math.min(USUAL_SIZE.width, lobby.max_side),
    height: Math.min(USUAL_SIZE.height, lobby.max_side),
  };
  const usual = {
    ...turnedToSuit({ width: innerWidth, height: innerHeight }, scene ?? empty),
    rules: scene?.rules ?? lobby.rulesets[0]?.name,
  };
  const isEndless = edges.value === "endless";
  const { width = usual.width, height = usual.height } = isEndless ? usual : size.value;
  const chosenRules = rules.value ?? usual.rules;
  const rulesText = chosenRules === BROUGHT ? brought.value?.text : chosenRules;
  const differs = width !== usual.width || height !== usual.height || chosenRules !== usual.rules;
  const followScene = () => {
    size.value = {};
    rules.value = undefined;
  };

  const chosenEdges = edges.value ?? (scene ? undefined : fillFor ? edgesForFill(fillFor) : "dead");
  const chooseEdges = (chosen: Edges | undefined, by?: number) => {
    edges.value = chosen;
    shift.value = by;
    const side = Math.max(width, height);
    if (chosen === "sphere") size.value = { width: side, height: side };
  };

  const takeBrowsed = (rule: NamedRule) => {
    const itsScene = scenes.find(({ id }) => id === rule.scene);
    browsing.value = false;
    browsed.value = rule;
    start.value = itsScene ?? "fill";
    rules.value = itsScene?.rules === rule.name ? undefined : rule.name;
  };
  const takeFile = (title: string, text: string) => {
    brought.value = { title, text };
    start.value = undefined;
    rules.value = BROUGHT;
  };
  const readFile = async (file: File) => {
    const text = await readRulesText(file);
    const name = ruleNameIn(text);
    takeFile(name ? `${name}.rule` : file.name, text);
  };
  useLayoutEffect(() => ruleFile && takeFile(`${ruleFile.name}.rule`, ruleFile.text), [ruleFile]);

  const about = "The world keeps a copy of this file.";
  const presets = [
    ...lobby.rulesets,
    browsed.value,
    brought.value && { name: BROUGHT, title: brought.value.title, about },
  ]
    .filter((preset) => !!preset)
    .filter(({ name }, at, all) => all.findIndex((preset) => preset.name === name) === at);
  const titleOfRules = presets.find(({ name }) => name === chosenRules)?.title;
  const namesake =
    fillFor || chosenRules === BROUGHT ? titleOfRules?.slice(0, MAX_WORLD_NAME) : undefined;

  const create = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const name = oneLine(String(new FormData(event.currentTarget).get("name")));
    const settings = {
      name: isVisible(name) ? name : namesake,
      scene: scene?.id,
      width,
      height,
      rules: rulesText,
      edges: chosenEdges,
      shift: shift.value,
      access: access.value,
      unlisted: unlisted.value,
    };
    void run(async () =>
      enterWorld(await (fillFor ? createFilledWorld(settings, fillFor) : createWorld(settings))),
    );
  };

  return (
    <>
      <Dialog title="New world" kind="sheet wide" onClose={onClose}>
        <form onSubmit={create}>
          <label class="field">
            Name
            <input
              name="name"
              placeholder={scene?.name ?? namesake ?? "Untitled world"}
              maxLength={MAX_WORLD_NAME}
              autocomplete="off"
              autofocus={!isTouchDevice()}
            />
          </label>
          <SceneChoice
            scenes={scenes}
            fillFor={browsed.value?.scene ? fillFor : browsed.value}
            chosen={start.value}
            onChoose={(chosen) => (start.value = chosen)}
          />
          <RulesChoice
            label="Rules"
            presets={presets}
            chosen={chosenRules}
            onChoose={(name) => (rules.value = name)}
            onBrowse={() => (browsing.value = true)}
            onFile={() => pickFile((file) => run(() => readFile(file)))}
          />
          <EdgesChoice
            extra={scene && SCENE_EDGES}
            chosen={chosenEdges}
            shift={shift.value}
            mayBeSphere
            onChoose={chooseEdges}
          />
          {isEndless ? (
            rulesText && <GrowthWarning key={rulesText} rules={() => rulesText} />
          ) : (
            <div class="side-by-side">
              <SizeFields usual={usual} typed={size} maxSide={lobby.max_side} />
            </div>
          )}
          {scene && differs && (
            <Advice action="Use the scene's" onAction={followScene}>
              Your size and rules are kept. The scene is made for {usual.width} × {usual.height} and{" "}
              {lobby.rulesets.find(({ name }) => name === usual.rules)?.title ?? usual.rules}.
            </Advice>
          )}
          <div class="who-finds-it">
            <Choice
              legend="Access"
              options={ACCESS}
              chosen={access.value}
              onChoose={(chosen) => (access.value = chosen)}
            />
            <ListingChoice
              access={access.value}
              unlisted={unlisted.value}
              onChoose={(chosen) => (unlisted.value = chosen)}
            />
          </div>
          <SubmitBar label="Create world" busy={busy} failure={failure} />
        </form>
      </Dialog>
      {browsing.value && (
        <RuleBrowser
          current={chosenRules}
          onChoose={takeBrowsed}
          onClose={() => (browsing.value = false)}
        />
      )}
    </>
  );
}
