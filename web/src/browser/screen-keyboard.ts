import { isTouchDevice } from "./touch";

/** No phone is this short, upright or on its side, unless its keyboard has shrunk the window. */
const SHRUNK = "(height < 280px), (width < 600px) and (height < 480px)";

/**
 * While a phone's keyboard is up, gives `panel` the attribute `data-keyboard`, and the part of the
 * page that is still visible in CSS variables. Browsers lay the keyboard over the page, and the web
 * views inside other apps shrink the window.
 */
export function followScreenKeyboard(panel: HTMLElement, signal: AbortSignal): void {
  const view = window.visualViewport;
  if (!view || !isTouchDevice()) return;
  const follow = () => {
    const { offsetTop, offsetLeft, width, height } = view;
    const isCovered = height < document.documentElement.clientHeight - 1;
    panel.toggleAttribute("data-keyboard", isCovered || matchMedia(SHRUNK).matches);
    const visible = { top: offsetTop, left: offsetLeft, width, height };
    for (const [name, pixels] of Object.entries(visible))
      panel.style.setProperty(`--visible-${name}`, `${pixels}px`);
  };
  follow();
  for (const type of ["resize", "scroll"]) view.addEventListener(type, follow, { signal });
}
