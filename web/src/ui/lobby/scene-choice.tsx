import type { Signal } from "@preact/signals";
import { fetchLibrary, libraryPictureUrl } from "../../net/patterns";
import type { LibraryEntry } from "../../protocol/generated";
import { useLoaded } from "../common/hooks";

/** What a new world starts with. No scene stands for empty space. */
export function SceneChoice({ chosen }: { chosen: Signal<LibraryEntry | undefined> }) {
  const scenes = useLoaded(fetchLibrary).loaded?.filter(({ scene }) => scene) ?? [];
  return (
    <fieldset class="field">
      <legend>Start with</legend>
      <div class="scenes">
        {[undefined, ...scenes].map((scene) => (
          <label key={scene?.id ?? ""} class="tile">
            <input
              type="radio"
              name="scene"
              checked={scene === chosen.value}
              onChange={() => (chosen.value = scene)}
            />
            <span class="tile-picture">
              {scene && <img src={libraryPictureUrl(scene.id)} alt="" />}
            </span>
            {scene?.name ?? "Nothing"}
          </label>
        ))}
      </div>
      {chosen.value && <p class="note">{chosen.value.about}</p>}
    </fieldset>
  );
}
