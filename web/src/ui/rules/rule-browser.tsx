import { useSignal } from "@preact/signals";
import { Dices, LoaderCircle, SearchX } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isTouchDevice } from "../../browser/touch";
import { fetchNamedRules, fetchRulePicture, fetchSurprise } from "../../net/rules";
import type { NamedRule } from "../../protocol/generated";
import {
  ABOUT_GROUP,
  byGroup,
  isSameRule,
  isUnlistedRulestring,
  typedRule,
} from "../../rules/named-rules";
import "../../styles/rule-browser.css";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction, useLoaded } from "../common/hooks";
import { Message } from "../common/message";
import { matches } from "../common/search";
import { RulePicture } from "./rule-picture";

const CHECK_AFTER_MS = 300;
/** A good one is not lost to one press too many. */
const SURPRISES_KEPT = 10;

const TRY_AGAIN = "Try fewer words, or a rulestring such as B37/S23.";
const WIREWORLD =
  "Wireworld does nothing until you draw its wires, so it has no picture here. It is in the list beside Browse, in New world and in the rule editor.";

interface Props {
  /** The name of the rules that are in use. */
  current?: string;
  onChoose(rule: NamedRule): void;
  onClose(): void;
}

/** Named rules at work, to choose from. */
export function RuleBrowser({ current, onChoose, onClose }: Props) {
  const { loaded: listed, error } = useLoaded(fetchNamedRules);
  const query = useSignal("");
  const group = useSignal<string>();
  const surprises = useSignal<NamedRule[]>([]);
  const list = useRef<HTMLDivElement>(null);
  const surprising = useAction();
  const text = query.value.trim();
  const typed = useTypedRule(listed && isUnlistedRulestring(text, listed) ? text : undefined);

  const show = (search: string, only?: string) => {
    query.value = search;
    group.value = only;
    list.current?.scrollTo(0, 0);
  };
  const surprise = async () => {
    const rule = { ...(await fetchSurprise()), group: "Surprises" };
    const others = surprises.value.filter(({ name }) => name !== rule.name);
    surprises.value = [rule, ...others].slice(0, SURPRISES_KEPT);
    show("");
  };

  const found = [...surprises.value, ...(listed ?? [])].filter(
    (rule) =>
      (!group.value || rule.group === group.value) &&
      (isSameRule(text, rule.name) ||
        matches(text, [
          rule.title,
          rule.name,
          rule.group,
          ABOUT_GROUP[rule.group] ?? "",
          rule.about,
        ])),
  );
  const shown = typed.rule ? [typed.rule, ...found] : found;

  return (
    <Dialog title="Rule browser" kind="sheet rule-browser" onClose={onClose}>
      <div class="rule-search">
        <input
          type="search"
          aria-label="Search"
          placeholder="Name or rulestring"
          value={query.value}
          spellcheck={false}
          autocapitalize="off"
          autofocus={!isTouchDevice()}
          onInput={({ currentTarget }) => show(currentTarget.value)}
        />
        <button
          type="button"
          class="button primary"
          onClick={() => surprising.busy || surprising.run(surprise)}
        >
          {surprising.busy ? <LoaderCircle class="spinner" /> : <Dices />} Surprise me
        </button>
      </div>
      <nav class="rule-groups" aria-label="Groups">
        {[undefined, ...new Set(listed?.map((rule) => rule.group))].map((name) => (
          <button
            key={name ?? ""}
            type="button"
            class="button"
            aria-pressed={name === group.value}
            onClick={() => show("", name)}
          >
            {name ?? "All"}
          </button>
        ))}
      </nav>
      <div ref={list} class="rule-list">
        <Failure text={error?.message || surprising.failure} />
        {byGroup(shown).map(([heading, rules]) => (
          <section key={heading} aria-label={heading}>
            <h3>
              {heading} <span class="note">{ABOUT_GROUP[heading]}</span>
            </h3>
            {rules.map((rule) => (
              <button
                key={rule.name}
                type="button"
                class="named-rule"
                aria-current={rule.name === current}
                onClick={() => onChoose(rule)}
              >
                <RulePicture rule={rule} />
                <b>{rule.title}</b>
                {rule.name.toLowerCase() !== rule.title.toLowerCase() && <code>{rule.name}</code>}
                <span class="note">{rule.about}</span>
              </button>
            ))}
          </section>
        ))}
        {listed && shown.length === 0 && !typed.isChecking && (
          <Message
            icon={SearchX}
            title="Nothing found"
            text={
              typed.failure ?? (matches(text, ["wire world wireworld"]) ? WIREWORLD : TRY_AGAIN)
            }
          />
        )}
      </div>
    </Dialog>
  );
}

/** A rulestring is good if the server can draw it. */
function useTypedRule(text: string | undefined) {
  const answer = useSignal<{ text: string; rule?: NamedRule; failure?: string }>();
  useLayoutEffect(() => {
    if (!text) return;
    const request = new AbortController();
    const check = async () => {
      const rule = typedRule(text);
      const outcome = await fetchRulePicture(rule, true, request.signal).then(
        () => ({ rule }),
        (error: Error) => ({ failure: error.message }),
      );
      if (!request.signal.aborted) answer.value = { text, ...outcome };
    };
    const timer = setTimeout(check, CHECK_AFTER_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [text]);
  const known = answer.value?.text === text ? answer.value : undefined;
  return { ...known, isChecking: !!text && !known };
}
