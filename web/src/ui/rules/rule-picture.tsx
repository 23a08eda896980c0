import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOn, prefersReducedMotion } from "../../browser/view-settings";
import type { ApiError } from "../../net/api";
import { fetchRulePicture } from "../../net/rules";
import type { NamedRule } from "../../protocol/generated";
import { isHexagonal } from "../../rules/named-rules";
import "../../styles/rule-picture.css";

const RETRY_MS = 2000;

/** A rule at work. It is fetched once it is in view, and again for as long as that fails. */
export function RulePicture({ rule }: { rule: NamedRule }) {
  const box = useRef<HTMLSpanElement>(null);
  const url = useSignal("");
  const isStill = isOn("calm") || prefersReducedMotion.value;

  useLayoutEffect(() => {
    let request: AbortController | undefined;
    const load = async (signal: AbortSignal) => {
      try {
        url.value = URL.createObjectURL(await fetchRulePicture(rule, isStill, signal));
        observer.disconnect();
      } catch (error) {
        const wait = Math.max(RETRY_MS, (error as ApiError).retryAfterMs || 0);
        if (!signal.aborted) setTimeout(() => signal.aborted || load(signal), wait);
      }
    };
    const observer = new IntersectionObserver((entries) => {
      request?.abort();
      request = new AbortController();
      if (entries.at(-1)?.isIntersecting) void load(request.signal);
    });
    if (box.current) observer.observe(box.current);
    return () => {
      observer.disconnect();
      request?.abort();
      URL.revokeObjectURL(url.value);
      url.value = "";
    };
  }, [rule.name, isStill]);

  return (
    <span ref={box} class="rule-picture" data-hexagonal={isHexagonal(rule)}>
      {url.value && <img src={url.value} alt="" />}
    </span>
  );
}
