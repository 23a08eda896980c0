import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { isTouchDevice } from "../../browser/touch";
import { createWorld } from "../../net/api";
import {
  ACCESS,
  type Access,
  type Edges,
  type LibraryEntry,
  type Lobby,
  MAX_WORLD_NAME,
  USUAL_SIZE,
} from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import { enterWorld } from "../../world/recent-worlds";
import { Choice } from "../common/choice";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";
import { RulesChoice } from "../common/rules-choice";
import { EdgesChoice, SizeFields } from "../common/world-fields";
import { SceneChoice } from "./scene-choice";

export function NewWorldDialog({ lobby, onClose }: { lobby: Lobby; onClose(): void }) {
  const size = useSignal({
    width: Math.min(USUAL_SIZE.width, lobby.max_side),
    height: Math.min(USUAL_SIZE.height, lobby.max_side),
  });
  const scene = useSignal<LibraryEntry>();
  const rules = useSignal(lobby.rulesets[0]?.name ?? "");
  const edges = useSignal<Edges>("dead");
  const access = useSignal<Access>("open");
  const { busy, failure, run } = useAction();

  const create = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const blank = { ...size.value, rules: rules.value, edges: edges.value };
    const settings = {
      name: oneLine(String(form.get("name"))) || undefined,
      ...(scene.value ? { scene: scene.value.id } : blank),
      access: access.value,
    };
    void run(async () => enterWorld(await createWorld(settings)));
  };

  return (
    <Dialog title="New world" kind="sheet" onClose={onClose}>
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
        {!scene.value && (
          <>
            <div class="side-by-side">
              <SizeFields size={size} maxSide={lobby.max_side} />
            </div>
            <RulesChoice
              label="Rules"
              presets={lobby.rulesets}
              chosen={rules.value}
              onChoose={(name) => (rules.value = name)}
            />
            <EdgesChoice chosen={edges.value} onChoose={(chosen) => (edges.value = chosen)} />
          </>
        )}
        <Choice
          legend="Access"
          options={ACCESS}
          chosen={access.value}
          onChoose={(chosen) => (access.value = chosen)}
        />
        <Failure text={failure} />
        <button type="submit" class="button primary" disabled={busy}>
          Create world
        </button>
      </form>
    </Dialog>
  );
}
