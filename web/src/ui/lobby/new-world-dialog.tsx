import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { navigate } from "../../browser/route";
import { createWorld } from "../../net/api";
import { Keyring } from "../../net/keyring";
import {
  type Access,
  type Edges,
  type Lobby,
  MAX_WORLD_NAME,
  MIN_SIDE,
} from "../../protocol/generated";
import { Dialog } from "../common/dialog";
import { Choice, type Option } from "./choice";

const SIDES = [
  { name: "width", label: "Width", usual: 192 },
  { name: "height", label: "Height", usual: 108 },
];

const EDGES: Option<Edges>[] = [
  { value: "dead", label: "Bounded", about: "Beyond the border is only empty space." },
  { value: "wrap", label: "Wrapping", about: "What leaves on one side comes back on the other." },
];

const ACCESS: Option<Access>[] = [
  { value: "open", label: "Open", about: "Anyone on this server can paint." },
  { value: "watch", label: "View only", about: "Anyone can watch. Painting takes your link." },
  { value: "private", label: "Private", about: "Not in the lobby. Only your link gets people in." },
];

export function NewWorldDialog({ lobby, onClose }: { lobby: Lobby; onClose(): void }) {
  const rulesets = lobby.rulesets.map(({ name, about }) => ({ value: name, label: name, about }));
  const rules = useSignal(rulesets[0]?.value ?? "");
  const edges = useSignal<Edges>("dead");
  const access = useSignal<Access>("open");
  const busy = useSignal(false);
  const failure = useSignal("");

  const create = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    busy.value = true;
    try {
      const { id, keys } = await createWorld({
        name: String(form.get("name")).trim() || undefined,
        width: Number(form.get("width")),
        height: Number(form.get("height")),
        rules: rules.value,
        edges: edges.value,
        access: access.value,
      });
      new Keyring(id).keep(keys);
      navigate(`/w/${id}`);
    } catch (error) {
      failure.value = (error as Error).message;
      busy.value = false;
    }
  };

  return (
    <Dialog title="New world" kind="sheet" onClose={onClose}>
      <form onSubmit={create}>
        <label class="field">
          Name
          <input
            name="name"
            placeholder="Untitled world"
            maxLength={MAX_WORLD_NAME}
            autocomplete="off"
            autofocus
          />
        </label>
        <div class="side-by-side">
          {SIDES.map(({ name, label, usual }) => (
            <label key={name} class="field">
              {label}
              <input
                name={name}
                type="number"
                min={MIN_SIDE}
                max={lobby.max_side}
                defaultValue={Math.min(usual, lobby.max_side)}
                required
              />
            </label>
          ))}
        </div>
        <Choice legend="Rules" options={rulesets} chosen={rules} />
        <Choice legend="Edges" options={EDGES} chosen={edges} />
        <Choice legend="Access" options={ACCESS} chosen={access} />
        {failure.value && (
          <p class="note warning" role="alert">
            {failure.value}
          </p>
        )}
        <button type="submit" class="button primary" disabled={busy.value}>
          Create world
        </button>
      </form>
    </Dialog>
  );
}
