import { effect } from "@preact/signals";
import { isOn } from "./view-settings";

/** Keeps the design tokens, and the browser's own bars, in the theme that is chosen. */
export function followTheme(): void {
  const root = document.documentElement;
  effect(() => {
    root.dataset.theme = isOn("light") ? "light" : "dark";
    const page = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", page);
  });
}

/** A player's colour, made dark enough to be read where the theme is light. */
export function asText(color: string | undefined): string | undefined {
  return color && `color-mix(in srgb, ${color}, black var(--name-shade))`;
}
