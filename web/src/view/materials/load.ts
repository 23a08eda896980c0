import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { effectUntil } from "../../browser/until";
import { isOn } from "../../browser/view-settings";
import type { Session } from "../../world/session";
import type { Renderer } from "../renderer";
import { WebGlRenderer } from "../webgl-renderer";
import type { MaterialLayer } from "./material-layer";

/** Nothing while cells are flat: by choice, without WebGL, or as the code has not arrived. */
export function materialsFor(
  session: Session,
  renderer: ReadonlySignal<Renderer>,
  stop: AbortSignal,
): ReadonlySignal<MaterialLayer | undefined> {
  const layer = signal<MaterialLayer>();
  const target = computed(
    () => !isOn("flat") && renderer.value instanceof WebGlRenderer && renderer.value,
  );
  effectUntil(stop, () => {
    if (!target.value) return;
    const make = ({ MaterialLayer }: typeof import("./material-layer")) => {
      if (target.value && !stop.aborted) layer.value ??= new MaterialLayer(session, target.value);
    };
    import("./material-layer").then(make, () => {});
  });
  return computed(() => (target.value ? layer.value : undefined));
}
