import { Images } from "lucide-preact";
import { fetchPage } from "../../gallery/api";
import type { ApiError } from "../../net/api";
import { useLoaded } from "../common/hooks";
import type { PanelProps } from "../common/props";

/** Leads from Share and from the menu to the dialog. Where the gallery is off, there is nothing. */
export function PublishButton({ editor, world }: PanelProps) {
  const { error } = useLoaded((signal) => fetchPage({ limit: 1 }, signal));
  if ((error as ApiError | undefined)?.code === "forbidden") return null;
  const role = editor.session.role.value;
  const isPrivate = world.access === "private";
  const mayPublish = role === "host" || (role === "editor" && !isPrivate);
  const whyNot = isPrivate
    ? "This world is private, so only its host can publish it."
    : "Only those who may paint in this world can publish it.";
  const open = () => {
    editor.closeDrawer();
    editor.hostingDialog.value = "publish";
  };
  return (
    <>
      <hr />
      <button type="button" class="button" disabled={!mayPublish} onClick={open}>
        <Images /> Publish to the gallery
      </button>
      <p class="note">
        {mayPublish ? "Keep this moment where anybody can find it and play a copy." : whyNot}
      </p>
    </>
  );
}
