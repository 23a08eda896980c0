import { useSignal, useSignalEffect } from "@preact/signals";
import { poll } from "../../browser/poll";
import { takeKeyFromAddress } from "../../browser/route";
import { adminKey, setAdminKey } from "../../net/admin-key";
import type { ApiError } from "../../net/api";
import { dropKey } from "../../net/credentials";
import { fetchOverview } from "../../net/hosting";
import type { Overview } from "../../protocol/generated";
import { useMount } from "../common/hooks";

const REFRESH_MS = 2000;

/** The server's overview, kept fresh for as long as this browser holds the admin key. */
export function useOverview() {
  const overview = useSignal<Overview>();
  const failure = useSignal<string>();
  const restarts = useSignal(0);
  const fail = ({ code, message }: ApiError) => {
    failure.value = code === "unauthorized" ? "That is not this server's admin key." : message;
  };

  // A key is stored only once it has worked, so that a wrong link signs nobody out.
  const signIn = async (key: string) => {
    try {
      overview.value = await fetchOverview(key);
      setAdminKey(key);
    } catch (error) {
      fail(error as ApiError);
    }
  };
  useMount(() => {
    const key = takeKeyFromAddress();
    if (key) void signIn(key);
  });

  useSignalEffect(() => {
    restarts.value;
    const key = adminKey();
    if (!key) return;
    return poll(REFRESH_MS, async (signal) => {
      // Another tab has signed out.
      if (key !== adminKey()) return setAdminKey(adminKey());
      try {
        overview.value = await fetchOverview(key, signal);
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
    signOut: () => setAdminKey(undefined),
    refresh: () => restarts.value++,
  };
}
