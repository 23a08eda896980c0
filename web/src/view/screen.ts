import type { Screen } from "./viewport";

/** Reports the screen's size, pixel ratio and free area, now and whenever one of them changes. */
export function watchScreen(
  stage: Element,
  freeArea: Element,
  report: (screen: Screen) => void,
  signal: AbortSignal,
): void {
  const inDevicePixels = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const scaled = (length: number) => Math.max(Math.round(length * devicePixelRatio), 1);
    return { x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) };
  };
  const measure = () => {
    const { width, height } = inDevicePixels(stage);
    report({ width, height, ratio: devicePixelRatio, freeArea: inDevicePixels(freeArea) });
  };
  // Moving to another monitor can change the ratio and nothing else.
  const followRatio = () => {
    measure();
    const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    current.addEventListener("change", followRatio, { once: true, signal });
  };
  followRatio();

  const observer = new ResizeObserver(measure);
  observer.observe(stage);
  observer.observe(freeArea);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Gives a canvas exactly one pixel for each of the screen's, so that nothing is resampled. */
export function coverScreen(canvas: HTMLCanvasElement, { width, height, ratio }: Screen): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  canvas.style.width = `${width / ratio}px`;
  canvas.style.height = `${height / ratio}px`;
}
