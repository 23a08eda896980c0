import { Images } from "lucide-preact";
import { socialCommands } from "../../commands/social";
import { whyNotPublish } from "../../gallery/permission";
import type { PanelProps } from "../common/props";
import { useGalleryMode } from "./use-gallery-mode";

/** Leads from Share and from the menu to the dialog. Where the gallery is off, there is nothing. */
export function PublishButton({ editor, world }: PanelProps) {
  if (useGalleryMode() === "off") return null;
  const { label, run } = socialCommands(editor).publish;
  const whyNot = whyNotPublish(editor.session.role.value, world.access);
  return (
    <>
      <hr />
      <button type="button" class="button" disabled={!!whyNot} onClick={run}>
        <Images /> {label}
      </button>
      <p class="note">{whyNot ?? "Keep this moment where anybody can find it and play a copy."}</p>
    </>
  );
}
