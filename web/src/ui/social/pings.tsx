import { ArrowRight } from "lucide-preact";
import { isOn } from "../../browser/view-settings";
import type { Editor } from "../../editor/editor";
import { PING_SHOWN_MS } from "../../protocol/generated";
import { middleOfCell } from "../../protocol/geometry";
import { positionPing } from "../../social/ping-position";
import { fromWorld } from "../../view/camera";

const EDGE_MARGIN_PX = 24;

/** A ring where somebody points, or an arrow at the edge if that is out of sight. */
export function Pings({ editor: { chat, viewport } }: { editor: Editor }) {
  return chat.pings.value.map(({ id, line }) => {
    if (!line.at) return null;

    const { freeArea, ratio } = viewport.screen.value;
    const target = fromWorld(viewport.camera.value, middleOfCell(line.at));
    const { at, bearing } = positionPing(target, freeArea, EDGE_MARGIN_PX * ratio);
    return (
      <div
        key={id}
        class={bearing === undefined ? "ping" : "ping offscreen"}
        data-calm={isOn("calm")}
        // The name goes on the side that has room for it.
        data-side={at[0] > freeArea.x + freeArea.width / 2 ? "left" : "right"}
        style={{
          left: `${at[0] / ratio}px`,
          top: `${at[1] / ratio}px`,
          "--color": line.color,
          "--shown": `${PING_SHOWN_MS}ms`,
        }}
      >
        {bearing !== undefined && <ArrowRight style={{ rotate: `${bearing}rad` }} />}
        <span>
          <bdi>{line.name}</bdi>
        </span>
      </div>
    );
  });
}
