import { SendHorizontal, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { followScreenKeyboard } from "../../browser/screen-keyboard";
import { ARROWS } from "../../browser/shortcut";
import { toggling, unlessDenied } from "../../commands/command";
import type { Editor } from "../../editor/editor";
import { type ChatLine, MAX_CHAT_TEXT } from "../../protocol/generated";
import { CONTROLS } from "../../protocol/generated-controls";
import { middleOfCell } from "../../protocol/geometry";
import type { Chat } from "../../social/chat";
import { CommandButton, LabelledButton } from "../common/command-button";
import { formatTime } from "../common/format";
import { useMount } from "../common/hooks";
import { ChatLineText } from "./chat-line";

/** Whoever has scrolled back further than this is reading, and is left there. */
const AT_END_PX = 24;

/** The chat, or while that is closed, a glimpse of what was just said. Painting goes on beside it. */
export function ChatPanel({ editor }: { editor: Editor }) {
  const { chat } = editor;
  if (chat.isOpen.value) return <OpenChat editor={editor} />;
  return (
    <div class="chat-previews" aria-live="polite">
      {chat.previews.value.map(({ id, line }) => (
        <button key={id} type="button" class="pill" onClick={() => chat.open({ focus: false })}>
          <span class="chat-line">
            <ChatLineText line={line} />
          </span>
        </button>
      ))}
    </div>
  );
}

function OpenChat({ editor }: { editor: Editor }) {
  const { chat, session } = editor;
  const panel = useRef<HTMLElement>(null);
  useMount((unmounted) => panel.current && followScreenKeyboard(panel.current, unmounted));
  const aim = {
    ...CONTROLS.ping,
    ...toggling(chat.isAiming),
    ...unlessDenied(chat.deniedReason.value, session),
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // The arrows scroll the log, and Escape must not go on to clear the world.
    if (event.key === "Escape" || event.key in ARROWS) event.stopPropagation();
    if (event.key !== "Escape" || event.isComposing) return;
    if (chat.isAiming.value) chat.isAiming.value = false;
    else chat.close();
  };
  return (
    <section
      ref={panel}
      onKeyDown={onKeyDown}
      class="bar chat"
      aria-label="Chat"
      data-aiming={chat.isAiming.value}
    >
      <header>
        <h2>Chat</h2>
        <LabelledButton command={aim} />
        <CommandButton
          command={{ label: "Close the chat", shortcut: "Esc", icon: X, run: () => chat.close() }}
        />
      </header>
      <Log editor={editor} />
      <Composer chat={chat} />
    </section>
  );
}

function Log({ editor: { chat, viewport, session } }: { editor: Editor }) {
  const lines = chat.lines.value;
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const showEnd = () => log.current?.scrollTo(0, log.current.scrollHeight);
  // A phone's keyboard makes the log shorter.
  useMount((unmounted) => {
    const observer = new ResizeObserver(() => isAtEnd.current && showEnd());
    if (log.current) observer.observe(log.current);
    unmounted.addEventListener("abort", () => observer.disconnect());
  });
  useLayoutEffect(() => {
    const isOwn = session.roster.isYou(lines.at(-1)?.player ?? null);
    if (isAtEnd.current || isOwn) showEnd();
  }, [lines, session]);

  const look = (line: ChatLine) => {
    if (line.at) viewport.centerOn(middleOfCell(line.at));
    chat.showPing(line);
  };
  return (
    <div
      ref={log}
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < AT_END_PX;
      }}
    >
      {lines.length === 0 && <p class="note">Nothing has been said yet.</p>}
      {lines.map((line) => {
        const shared = { key: line.id, class: "chat-line", title: formatTime(line.time) };
        return line.at ? (
          <button {...shared} type="button" onClick={() => look(line)}>
            <ChatLineText line={line} />
          </button>
        ) : (
          <p {...shared}>
            <ChatLineText line={line} />
          </p>
        );
      })}
    </div>
  );
}

function Composer({ chat }: { chat: Chat }) {
  const field = useRef<HTMLInputElement>(null);
  const deniedReason = chat.deniedReason.value;
  const focusRequests = chat.focusRequests.value;
  useLayoutEffect(() => {
    if (focusRequests > 0) field.current?.focus();
  }, [focusRequests]);

  const send = (event: Event) => {
    event.preventDefault();
    chat.sendDraft();
  };
  return (
    <form onSubmit={send}>
      <input
        ref={field}
        aria-label="Message"
        placeholder={deniedReason ?? "Say something"}
        // Unlike `disabled`, this keeps the focus, so that typing on runs no shortcuts.
        readOnly={deniedReason !== undefined}
        value={deniedReason ? "" : chat.draft.value}
        maxLength={MAX_CHAT_TEXT}
        autocomplete="off"
        enterkeyhint="send"
        onInput={({ currentTarget }) => (chat.draft.value = currentTarget.value)}
      />
      <button type="submit" class="icon-button" aria-label="Send" disabled={!!deniedReason}>
        <SendHorizontal />
      </button>
    </form>
  );
}
