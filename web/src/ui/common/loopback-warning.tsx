import { useSignal } from "@preact/signals";
import { ROOT } from "../../browser/root";
import { isLoopback, networkOrigin, networkOriginIn } from "../../social/network-address";
import "../../styles/loopback-warning.css";
import { Failure } from "./failure";

/** Beside a link that others cannot reach. It asks for the address to put into links instead. */
export function LoopbackWarning() {
  const typed = useSignal(networkOrigin.value ?? "");
  const isRefused = useSignal(false);
  if (!isLoopback(location.hostname)) return null;
  // The server has neither TLS nor a path of its own, so with one of those the port is a proxy's.
  const isDirect = location.protocol === "http:" && ROOT === "/";
  const port = location.port || "80";
  const example = isDirect ? `http://192.168.1.20:${port}` : "https://example.org";

  const onSubmit = (event: Event) => {
    event.preventDefault();
    networkOrigin.value = networkOriginIn(typed.value, port);
    isRefused.value = !networkOrigin.value && typed.value.trim() !== "";
  };

  return (
    <form class="loopback-warning" onSubmit={onSubmit}>
      <p class={networkOrigin.value ? undefined : "warning"} aria-live="polite">
        {networkOrigin.value ? (
          "Links and QR codes now use this address. You can stay on this page."
        ) : (
          <>
            This address works on this computer only.{" "}
            {isDirect ? (
              <>
                Start the server with <code>--listen 0.0.0.0:{port}</code>, or press Invite in the
                desktop app. Then enter the network address that it shows.
              </>
            ) : (
              "Enter the address under which others reach your proxy."
            )}
          </>
        )}
      </p>
      <div class="copy-field">
        <input
          aria-label="Network address"
          placeholder={example}
          inputMode="url"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        <button type="submit" class="button">
          Use address
        </button>
      </div>
      {isRefused.value && (
        <Failure text={`Others cannot reach that. The address looks like ${example}.`} />
      )}
    </form>
  );
}
