import { isTouchDevice } from "../../browser/touch";
import { CONTROLS } from "../../protocol/generated-controls";
import type { Chat } from "../../social/chat";
import { CommandButton } from "../common/command-button";

export function ChatButton({ chat }: { chat: Chat }) {
  const unread = chat.unread.value;
  const run = () => chat.close() || chat.open({ focus: !isTouchDevice() });
  const label = unread ? `${CONTROLS.chat.label}, ${unread} unread` : CONTROLS.chat.label;
  return (
    <CommandButton command={{ ...CONTROLS.chat, label, selected: chat.isOpen.value, run }}>
      {unread > 0 && <b class="unread">{unread}</b>}
    </CommandButton>
  );
}
