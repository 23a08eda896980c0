import { MAX_BRUSH } from "../protocol/generated";
import { clamp } from "../protocol/geometry";
import type { Session } from "../world/session";
import type { Toolbox } from "./toolbox";
import { spray } from "./tools/brushes";
import type { ToolSettings } from "./tools/settings";

/** Hands a visitor the brush that the world suggests, once, on arrival. */
export function takeStartingBrush(session: Session, toolbox: Toolbox, tip: ToolSettings): void {
  let hasArrived = false;
  session.listen((event) => {
    if (event.type !== "world" || hasArrived) return;
    hasArrived = true;
    if (!event.brush) return;
    if (event.brush.spray) toolbox.choose(spray);
    toolbox.chooseSpeciesNamed(event.brush.species);
    tip.brushSize.value = clamp(event.brush.size, 1, MAX_BRUSH);
  });
}
