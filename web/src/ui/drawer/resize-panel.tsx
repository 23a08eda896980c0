import { type Signal, useSignal } from "@preact/signals";
import { fetchLobby } from "../../net/api";
import { ANCHORS, anchorOffset } from "../../protocol/anchor";
import { type Anchor, MAX_SIDE, MIN_SIDE, type Size } from "../../protocol/generated";
import { clamp } from "../../protocol/geometry";
import { fitted, type Rect, toScreen } from "../../view/camera";
import { useMount } from "../common/hooks";
import type { PanelProps } from "../common/props";
import { Thumbnail } from "../common/thumbnail";
import { SizeFields } from "../common/world-fields";

/** In CSS pixels. It fits the drawer on a phone. */
const PREVIEW: Size = { width: 300, height: 200 };

export function ResizePanel({ editor, world }: PanelProps) {
  const { session } = editor;
  const typed = useSignal<Partial<Size>>({});
  const anchor = useSignal<Anchor>("center");
  const maxSide = useSignal(MAX_SIDE);
  useMount(async (unmounted) => {
    // Without the limit, the server still refuses what is too large.
    const lobby = await fetchLobby(unmounted).catch(() => undefined);
    if (lobby) maxSide.value = lobby.max_side;
  });

  const width = clamp(typed.value.width || world.width, MIN_SIDE, maxSide.value);
  const height = clamp(typed.value.height || world.height, MIN_SIDE, maxSide.value);
  const [x, y] = anchorOffset(anchor.value, world, { width, height });
  const isSame = width === world.width && height === world.height;
  const breaksSphere = world.edges === "sphere" && width !== height;
  const deniedReason = breaksSphere
    ? "This world is a sphere, so its width and height must be the same."
    : session.whyDenied("resize");
  const cuts = width < world.width || height < world.height;

  const resize = (event: Event) => {
    event.preventDefault();
    session.submit({ type: "resize", width, height, anchor: anchor.value });
    editor.closeDrawer();
  };

  return (
    <form onSubmit={resize}>
      <Preview worldId={world.id} old={world} resized={{ x: -x, y: -y, width, height }} />
      <div class="resize-fields">
        <SizeFields usual={world} typed={typed} maxSide={maxSide.value} />
        <AnchorGrid anchor={anchor} />
      </div>
      <p class={cuts ? "note warning" : "note"}>
        It is {world.width} × {world.height} now.{" "}
        {cuts ? "The striped part is cut off; Undo brings it back." : "Nothing is cut off."}
      </p>
      <button
        type="submit"
        class="button primary"
        disabled={isSame || !session.canEdit.value || !!deniedReason}
      >
        Resize for everyone
      </button>
      {deniedReason && <p class="note">{deniedReason}</p>}
    </form>
  );
}

/** The new border over a picture of the world. `resized` is in the cells of the old one. */
function Preview({ worldId, old, resized }: { worldId: string; old: Size; resized: Rect }) {
  // Along each axis, one of the two contains the other.
  const both = {
    width: Math.max(old.width, resized.width),
    height: Math.max(old.height, resized.height),
  };
  const camera = fitted(both, { x: 0, y: 0, ...PREVIEW });
  const box = (cells: Rect) => {
    const from = { x: cells.x - Math.min(resized.x, 0), y: cells.y - Math.min(resized.y, 0) };
    const { x, y, width, height } = toScreen(camera, { ...cells, ...from });
    return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  };
  const oldBox = box({ x: 0, y: 0, width: old.width, height: old.height });
  const kept = box({
    x: Math.max(resized.x, 0),
    y: Math.max(resized.y, 0),
    width: Math.min(old.width, resized.width),
    height: Math.min(old.height, resized.height),
  });
  return (
    <div
      class="resize-preview"
      role="img"
      aria-label="Preview of the new border"
      style={{ width: `${PREVIEW.width}px`, height: `${PREVIEW.height}px` }}
    >
      <div class="cut" style={oldBox} />
      <div class="kept" style={kept} />
      <div class="picture" style={oldBox}>
        <Thumbnail worldId={worldId} />
      </div>
      <div class="border" style={box(resized)} />
    </div>
  );
}

function AnchorGrid({ anchor }: { anchor: Signal<Anchor> }) {
  return (
    <fieldset class="field">
      <legend>Anchor</legend>
      <div class="anchors">
        {ANCHORS.map((value) => (
          <input
            key={value}
            type="radio"
            name="anchor"
            aria-label={value.replace("-", " ")}
            checked={value === anchor.value}
            onChange={() => (anchor.value = value)}
          />
        ))}
      </div>
    </fieldset>
  );
}
