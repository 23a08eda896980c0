import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import { poll } from "../../browser/poll";
import { fetchKeys, renewKey } from "../../net/hosting";
import { Keyring } from "../../net/keyring";
import type { Keys } from "../../protocol/generated";
import { embedPath, linksTo } from "../../social/links";
import type { Fix } from "../../social/loopholes";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";
import { LoopbackWarning } from "../common/loopback-warning";
import type { DialogProps } from "../common/props";
import { PublishButton } from "../gallery/publish-button";
import { Embedding } from "./embedding";
import { HostSettings } from "./host-settings";
import { Links } from "./links";
import { useViewChoice } from "./view-choice";

/** Another host may renew a link, and no event tells of that. */
const REFRESH_MS = 3000;

export function ShareDialog({ editor, world, onClose }: DialogProps) {
  const isHost = editor.session.role.value === "host";
  const { view, switches } = useViewChoice(editor);
  const fetched = useSignal<Keys>();
  const { failure, run } = useAction();
  const unavailable = useSignal<string>();
  const isRenewing = useSignal(false);
  useSignalEffect(() => {
    // An answer from before the renewal could arrive after it.
    if (!isHost || isRenewing.value) return;
    return untracked(() =>
      poll(REFRESH_MS, async (signal) => {
        try {
          fetched.value = await fetchKeys(world.id, signal);
          unavailable.value = undefined;
        } catch (error) {
          if (!signal.aborted) unavailable.value = (error as Error).message;
          throw error;
        }
      }),
    );
  });
  const change = async (fix: Fix) => {
    if ("access" in fix) return editor.session.submit({ type: "configure", ...fix });
    isRenewing.value = true;
    await run(async () => (fetched.value = await renewKey(world.id, fix.renew)));
    isRenewing.value = false;
  };

  // A key that got in as host could be the admin's, so only the server's word is passed on.
  const held = { ...new Keyring(world.id).held, host: undefined };
  const keys = (isHost && fetched.value) || held;
  const isLoading = isHost && !fetched.value && !unavailable.value;

  return (
    <Dialog title="Share" kind="sheet wide" onClose={onClose}>
      {isLoading ? (
        <div class="links" />
      ) : (
        <Links
          world={world}
          links={linksTo(world, keys)}
          view={view}
          onChange={isHost ? change : undefined}
        >
          {switches}
        </Links>
      )}
      <Failure text={failure || unavailable.value} />
      <LoopbackWarning />
      <PublishButton editor={editor} world={world} />
      {isHost && (
        <>
          <hr />
          <HostSettings editor={editor} world={world} />
        </>
      )}
      <hr />
      <Embedding editor={editor} path={embedPath(world, keys)} />
    </Dialog>
  );
}
