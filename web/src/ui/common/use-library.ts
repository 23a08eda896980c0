import { useSignal } from "@preact/signals";
import { fetchLibrary } from "../../net/patterns";
import type { LibraryEntry } from "../../protocol/generated";
import { useMount } from "./hooks";

/** The built-in patterns once they have arrived, or why they have not. */
export function useLibrary(): { entries?: LibraryEntry[]; failure?: string } {
  const library = useSignal({});
  useMount(async (unmounted) => {
    library.value = await fetchLibrary(unmounted).then(
      (entries) => ({ entries }),
      ({ message }: Error) => ({ failure: message }),
    );
  });
  return library.value;
}
