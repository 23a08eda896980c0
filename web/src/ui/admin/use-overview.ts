import { useSignal, useSignalEffect } from "@preact/signals";
import { keyIn, withoutEndPunctuation } from "../../browser/address";
import { poll } from "../../browser/poll";
import { tidyAddress } from "../../browser/route";
import { adminKey } from "../../net/admin-key";
import type { ApiError } from "../../net/api";
import { dropKey, signInAdmin, signOutAdmin } from "../../net/credentials";
import { fetchOverview } from "../../net/hosting";
import type { Overview } from "../../protocol/generated";
import { useMount } from "../common/hooks";

const REFRESH_MS = 2000;
/** The table of worlds fetches its own pages. */
const FEWEST_WORLDS = { limit: 1 };

/** The server's overview, kept fresh for as long as this browser holds the admin key. */
export function useOverview() {
  const overview = useSignal<Overview>();
  const failure = useSignal<string>();
  const restarts = useSignal(0);
  const fail = ({ code, message }: ApiError) => {
    failure.value = code === "unauthorized" ? "That is not this server's admin key." : message;
  };

  // A key is stored only once it has worked, so that a wrong link signs nobody out.
  const signIn = async (key: string): Promise<void> => {
    try {
      overview.value = await fetchOverview(key, FEWEST_WORLDS);
      signInAdmin(key);
    } catch (error) {
      const trimmed = withoutEndPunctuation(key);
      if (trimmed !== key) return signIn(trimmed);
      fail(error as ApiError);
    }
  };
  useMount(() => {
    const key = keyIn(location.href);
    tidyAddress("/admin");
    if (key) void signIn(key);
  });

  useSignalEffect(() => {
    restarts.value;
    const key = adminKey();
    if (!key) return;
    return poll(REFRESH_MS, async (signal) => {
      try {
        overview.value = await fetchOverview(key, FEWEST_WORLDS, signal);
        failure.value = undefined;
      } catch (error) {
        if (!signal.aborted) fail(error as ApiError);
        if ((error as ApiError).code === "unauthorized") dropKey(key);
        throw error;
      }
    });
  });

  const isSignedIn = adminKey() !== undefined;
  return {
    isSignedIn,
    overview: isSignedIn ? overview.value : undefined,
    failure: failure.value,
    signIn,
    signOut: signOutAdmin,
    refresh: () => restarts.value++,
  };
}
