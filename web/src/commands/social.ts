import { Images, Tag } from "lucide-preact";
import type { Editor } from "../editor/editor";
import { CONTROLS } from "../protocol/generated-controls";
import { contains } from "../protocol/geometry";
import { type Command, unlessDenied } from "./command";

export function socialCommands(editor: Editor) {
  const { chat, labelling, session } = editor;
  const ping = () => {
    const cell = editor.pointer.cell.value;
    if (cell && contains(session.scene.size.value, cell)) chat.ping(cell);
    else chat.isAiming.value = !chat.isAiming.value;
  };
  const share = () => {
    editor.hostingDialog.value = session.game.match.value ? "invite" : "share";
    editor.guide.answer("invite");
  };
  const publish = () => {
    editor.closeOverlays();
    editor.hostingDialog.value = "publish";
  };
  const label = () => {
    editor.closeOverlays();
    editor.floating.dismiss();
    labelling.startAiming();
  };
  return {
    chat: { ...CONTROLS.chat, run: () => chat.open({ focus: true }) },
    ping: { ...CONTROLS.ping, run: ping, ...unlessDenied(chat.deniedReason.value, session) },
    label: {
      label: "Pin a label",
      shortcut: "Shift+T",
      icon: Tag,
      run: label,
      ...unlessDenied(labelling.deniedReason.value, session),
    },
    about: { ...CONTROLS.about, run: () => (editor.hostingDialog.value = "about") },
    share: { ...CONTROLS.share, run: share },
    publish: { label: "Publish to the gallery", shortcut: "Shift+O", icon: Images, run: publish },
  } satisfies Record<string, Command>;
}
