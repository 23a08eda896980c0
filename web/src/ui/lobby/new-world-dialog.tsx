import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { isTouchDevice } from "../../browser/touch";
import { createWorld } from "../../net/api";
import {
  ACCESS,
  type Access,
  EDGES,
  type Edges,
  type LibraryEntry,
  type Lobby,
  MAX_WORLD_NAME,
  type Size,
  USUAL_SIZE,
} from "../../protocol/generated";
import { isVisible, oneLine } from "../../protocol/text";
import { enterWorld } from "../../world/recent-worlds";
import { turnedToSuit } from "../../world/screen-shape";
import { Advice } from "../common/advice";
import { Choice } from "../common/choice";
import { Dialog } from "../common/dialog";
import { useAction } from "../common/hooks";
import { RulesChoice } from "../common/rules-choice";
import { SubmitBar } from "../common/submit-bar";
import { ListingChoice, SizeFields } from "../common/world-fields";
import { SceneChoice } from "./scene-choice";

const SCENE_EDGES = { value: undefined, label: "The scene's", about: "" };

/** A scene suggests a size, rules and edges. Whatever the player has set goes before those. */
export function NewWorldDialog({ lobby, onClose }: { lobby: Lobby; onClose(): void }) {
  const size = useSignal<Partial<Size>>({});
  const scene = useSignal<LibraryEntry>();
  const rules = useSignal<string>();
  const edges = useSignal<Edges>();
  const access = useSignal<Access>("open");
  const unlisted = useSignal(true);
  const resets = useSignal(0);
  const { busy, failure, run } = useAction();

  const empty = {
    width: Math.min(USUAL_SIZE.width, lobby.max_side),
    height: Math.min(USUAL_SIZE.height, lobby.max_side),
  };
  const usual = {
    ...turnedToSuit({ width: innerWidth, height: innerHeight }, scene.value ?? empty),
    rules: scene.value?.rules ?? lobby.rulesets[0]?.name,
  };
  const { width = usual.width, height = usual.height } = size.value;
  const chosenRules = rules.value ?? usual.rules;
  const differs = width !== usual.width || height !== usual.height || chosenRules !== usual.rules;
  const followScene = () => {
    size.value = {};
    rules.value = undefined;
    resets.value++;
  };

  const create = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const name = oneLine(String(new FormData(event.currentTarget).get("name")));
    const settings = {
      name: isVisible(name) ? name : undefined,
      scene: scene.value?.id,
      width,
      height,
      rules: chosenRules,
      edges: edges.value,
      access: access.value,
      unlisted: unlisted.value,
    };
    void run(async () => enterWorld(await createWorld(settings)));
  };

  return (
    <Dialog title="New world" kind="sheet wide" onClose={onClose}>
      <form onSubmit={create}>
        <label class="field">
          Name
          <input
            name="name"
            placeholder={scene.value?.name ?? "Untitled world"}
            maxLength={MAX_WORLD_NAME}
            autocomplete="off"
            autofocus={!isTouchDevice()}
          />
        </label>
        <SceneChoice chosen={scene} />
        <div class="side-by-side">
          <SizeFields usual={usual} typed={size} maxSide={lobby.max_side} />
        </div>
        <RulesChoice
          // It tells a preset from a rulestring when it is made.
          key={`${scene.value?.id} ${resets.value}`}
          label="Rules"
          presets={lobby.rulesets}
          chosen={chosenRules}
          onChoose={(name) => (rules.value = name)}
        />
        {scene.value && differs && (
          <Advice action="Use the scene's" onAction={followScene}>
            Your size and rules are kept. The scene is made for {usual.width} × {usual.height} and{" "}
            {lobby.rulesets.find(({ name }) => name === usual.rules)?.title ?? usual.rules}.
          </Advice>
        )}
        <Choice<Edges | undefined>
          legend="Edges"
          options={scene.value ? [SCENE_EDGES, ...EDGES] : EDGES}
          chosen={edges.value ?? (scene.value ? undefined : "dead")}
          onChoose={(chosen) => (edges.value = chosen)}
        />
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
  );
}
