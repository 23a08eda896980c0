import { useLayoutEffect } from "preact/hooks";
import { useLoaded } from "../common/hooks";
import { lazy } from "../common/lazy";
import type { PanelProps } from "../common/props";

export const OverviewPanel = lazy(async () => (await import("./overlays")).OverviewPanel);
export const TimelineBar = lazy(async () => (await import("./overlays")).TimelineBar);

/**
 * Their code is fetched as soon as the world shows, rather than when one is opened: by then the
 * server may be down.
 */
export function LazyOverlays({ editor, world }: PanelProps) {
  const { loaded: module, error } = useLoaded(() => import("./overlays"));
  const isStuck = error && editor.hasOverlay.value;
  useLayoutEffect(() => {
    if (!isStuck) return;
    editor.closeOverlays();
    editor.session.toasts.warn("That part of the page did not load. Reload to get it.");
  }, [isStuck]);
  return module ? <module.Overlays editor={editor} world={world} /> : null;
}
