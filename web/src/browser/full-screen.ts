import { signal } from "@preact/signals";

/** The world is shown with no controls. Where the browser allows it, it hides its own too. */
export const isFullScreen = signal(false);

export function setFullScreen(isOn: boolean): void {
  isFullScreen.value = isOn;
  // An iPhone has neither method, and a framed page may be refused.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

globalThis.document?.addEventListener?.("fullscreenchange", () => {
  // It may also have been left before the browser had entered it.
  if (!document.fullscreenElement || !isFullScreen.value) setFullScreen(false);
});
