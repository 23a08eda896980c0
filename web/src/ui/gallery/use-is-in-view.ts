import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useMount } from "../common/hooks";

/** Whether an element is in the window, once that is grown or shrunk by `rootMargin`. */
export function useIsInView(element: RefObject<Element | null>, rootMargin: string): boolean {
  const isInView = useSignal(false);
  useMount((unmounted) => {
    const observer = new IntersectionObserver(
      (entries) => (isInView.value = entries.at(-1)?.isIntersecting ?? false),
      { rootMargin },
    );
    if (element.current) observer.observe(element.current);
    unmounted.addEventListener("abort", () => observer.disconnect());
  });
  return isInView.value;
}
