import { useSignal } from "@preact/signals";
import { Link } from "lucide-preact";
import { useRef } from "preact/hooks";
import { copyField } from "../../browser/clipboard";
import type { Keyring } from "../../net/keyring";
import type { Access } from "../../protocol/generated";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** Copies the link for friends, then shows it and says what it gives them. */
export function Share({ keyring, access }: { keyring: Keyring; access: Access }) {
  const popover = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal(true);
  const { path, canEdit } = keyring.invitation(access);

  const copy = async () => {
    popover.current?.togglePopover(true);
    copied.value = field.current !== null && (await copyField(field.current));
  };

  return (
    <>
      <button type="button" class="button primary share" aria-label="Copy link" onClick={copy}>
        <Link /> <span>Copy link</span>
      </button>
      <section ref={popover} class="popover" popover="auto" aria-label="Share">
        <h2>{copied.value ? "Link copied" : "Copy this link"}</h2>
        <input ref={field} aria-label="Link" value={location.origin + path} readOnly />
        <p class="note">
          {canEdit ? "Whoever opens it can paint with you." : "It does not let people paint."}
        </p>
        {LOOPBACK.test(location.hostname) && (
          <p class="note warning">
            This link works on this computer only. To let the local network in, start the server
            with <code>--listen 0.0.0.0:7878</code> and use the address that it prints.
          </p>
        )}
      </section>
    </>
  );
}
