import type { Editor } from "../../editor/editor";
import { beginAuthoring, whyNotAuthor } from "../challenge/make-challenge-button";

/** Opens what a link from the desktop app names, once the world is live. */
export function openForDesktop(editor: Editor, what: string): void {
  const world = editor.session.world.value;
  if (!world) return;
  if (what === "rules") editor.openRules();
  else if (what === "menu") editor.open("world");
  else if (what === "publish") editor.hostingDialog.value = "publish";
  else if (what === "class") editor.hostingDialog.value = "assignment";
  else if (what === "challenge") {
    const whyNot = whyNotAuthor(world);
    if (whyNot) editor.session.toasts.warn(whyNot);
    else beginAuthoring(editor, world);
  }
}
