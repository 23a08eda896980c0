import { useSignal } from "@preact/signals";
import { useMount } from "./hooks";

/** Code that is not part of the first load, and is fetched when the component mounts. */
export function useModule<T>(load: () => Promise<T>): { module?: T; hasFailed?: boolean } {
  const state = useSignal({});
  useMount(async () => {
    state.value = await load().then(
      (module) => ({ module }),
      () => ({ hasFailed: true }),
    );
  });
  return state.value;
}
