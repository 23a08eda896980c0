import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { worldKeyIn } from "../../browser/address";
import { tidyAddress } from "../../browser/route";
import { plainCode, teachPath } from "../../class/codes";
import { forgetClass, ownClass, rememberClass } from "../../class/own-classes";
import { TeacherApi } from "../../class/teacher-api";
import { adminKey } from "../../net/admin-key";
import type { ApiError } from "../../net/api";
import type { ClassResults } from "../../protocol/generated";
import { usePoll } from "../common/hooks";

/** With a picture for each of forty pupils, that is 27 requests a second. An address may make 200. */
const REFRESH_MS = 1500;

export function isFinal(error: ApiError | undefined): boolean {
  return error?.code === "not_found" || error?.code === "unauthorized";
}

/** A class's results, kept fresh. The key comes from the address, or else from this browser. */
export function useResults(typedCode: string) {
  const api = useMemo(() => {
    const code = plainCode(typedCode);
    return new TeacherApi(code, worldKeyIn(location.href) ?? ownClass(code)?.key ?? adminKey());
  }, []);
  const results = useSignal<ClassResults>();
  const error = useSignal<ApiError>();
  const asked = useSignal(0);

  // A key is stored only once it has worked. Where nothing can be stored, it stays in the address.
  const keepKey = ({ assignment: { code, title } }: ClassResults) => {
    const { key } = api;
    if (!key || key === adminKey() || rememberClass({ code, key, title }))
      tidyAddress(teachPath(code));
  };
  const refresh = async (signal?: AbortSignal) => {
    const number = ++asked.value;
    const answer = await api.results(signal);
    // An older answer must not undo what a newer one shows.
    if (number !== asked.value) return;
    if (!results.value) keepKey(answer);
    results.value = answer;
    error.value = undefined;
  };
  usePoll(REFRESH_MS, async (signal) => {
    // Asking again for a class that is gone would use up the network's wrong codes.
    if (isFinal(error.value)) return;
    await refresh(signal).catch((why: ApiError) => {
      if (why.code === "not_found") forgetClass(api.code);
      error.value = why;
      throw why;
    });
  });
  return { api, results: results.value, error: error.value, refresh };
}
