import { useSignal } from "@preact/signals";
import { fetchKeys, renewKey } from "../../net/hosting";
import { Keyring } from "../../net/keyring";
import type { Keys, Role } from "../../protocol/generated";
import { embedSnippet, linksTo } from "../../social/links";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction, useMount } from "../common/hooks";
import type { DialogProps } from "../common/props";
import { CopyField } from "./copy-field";
import { HostSettings } from "./host-settings";
import { Links } from "./links";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

export function ShareDialog({ editor, world, onClose }: DialogProps) {
  const isHost = editor.session.role.value === "host";
  const fetched = useSignal<Keys>();
  const { failure, run } = useAction();
  const show = (keys: Promise<Keys>) => run(async () => (fetched.value = await keys));
  // Another host may have renewed a link.
  useMount((unmounted) => isHost && show(fetchKeys(world.id, unmounted)));
  const renew = (role: Role) => show(renewKey(world.id, role));

  // A key that got in as host could be the admin's, so only the server's word is passed on.
  const held = { ...new Keyring(world.id).held, host: undefined };
  const keys = (isHost && fetched.value) || held;
  const isLoading = isHost && !fetched.value && !failure;
  const snippet = embedSnippet(location.origin, world, keys);

  return (
    <Dialog title="Share" kind="sheet wide" onClose={onClose}>
      {isLoading ? (
        <div class="links" />
      ) : (
        <Links links={linksTo(world, keys)} onRenew={isHost ? renew : undefined} />
      )}
      <Failure text={failure} />
      {LOOPBACK.test(location.hostname) && (
        <p class="note warning">
          This address works on this computer only, so friends need another. Start the server with{" "}
          <code>--listen 0.0.0.0:7878</code> and use the address that it prints.
        </p>
      )}
      {isHost && (
        <>
          <hr />
          <HostSettings editor={editor} world={world} />
        </>
      )}
      <hr />
      <div class="field">
        Show it on your own site
        {snippet && <CopyField label="Embed code" action="Copy code" text={snippet} />}
        <p class="note">
          {snippet
            ? "Visitors see the world live, and cannot change it."
            : "This world is not public, so only its host has the code."}
        </p>
      </div>
    </Dialog>
  );
}
