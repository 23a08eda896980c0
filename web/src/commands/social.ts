import type { Editor } from "../editor/editor";
import { CONTROLS } from "../protocol/generated-controls";
import { contains } from "../protocol/geometry";
import { type Command, unlessDenied } from "./command";

export function socialCommands(editor: Editor) {
  const { chat, session } = editor;
  const ping = () => {
    const cell = editor.pointer.cell.value;
    if (cell && contains(session.scene.size.value, cell)) chat.ping(cell);
    else chat.isAiming.value = !chat.isAiming.value;
  };
  const share = () => {
    editor.hostingDialog.value = "share";
    editor.guide.answer("invite");
  };
  return {
    chat: { ...CONTROLS.chat, run: () => chat.open({ focus: true }) },
    ping: { ...CONTROLS.ping, run: ping, ...unlessDenied(chat.deniedReason.value, session) },
    share: { ...CONTROLS.share, run: share },
  } satisfies Record<string, Command>;
}
