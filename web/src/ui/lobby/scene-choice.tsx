import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { libraryPictureUrl } from "../../net/patterns";
import type { LibraryEntry, NamedRule } from "../../protocol/generated";
import { RulePicture } from "../rules/rule-picture";

/** A scene, a random fill, or else empty space. */
export type Start = LibraryEntry | "fill" | undefined;

interface Props {
  scenes: LibraryEntry[];
  /** A random fill is offered for a rule from the rule browser. */
  fillFor: NamedRule | undefined;
  chosen: Start;
  onChoose(start: Start): void;
}

/** What a new world starts with. */
export function SceneChoice({ scenes, fillFor, chosen, onChoose }: Props) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The rule browser may choose one that is out of sight.
    row.current?.querySelector(":checked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);

  const tile = (start: Start, name: string, picture?: ComponentChildren) => (
    <label key={name} class="tile">
      <input
        type="radio"
        name="scene"
        checked={start === chosen}
        onChange={() => onChoose(start)}
      />
      <span class="tile-picture">{picture}</span>
      {name}
    </label>
  );
  return (
    <fieldset class="field">
      <legend>Start with</legend>
      <div ref={row} class="scenes">
        {tile(undefined, "Nothing")}
        {fillFor && tile("fill", "Random fill", <RulePicture rule={fillFor} />)}
        {scenes.map((scene) =>
          tile(scene, scene.name, <img src={libraryPictureUrl(scene.id)} alt="" />),
        )}
      </div>
      {typeof chosen === "object" && <p class="note">{chosen.about}</p>}
    </fieldset>
  );
}
