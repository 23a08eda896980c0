import { ROOT } from "../../browser/root";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** The page was opened by an address that no other computer can reach. */
export function isLoopback(): boolean {
  return LOOPBACK.test(location.hostname);
}

/** Beside a link for friends, if they cannot reach it. */
export function LoopbackWarning() {
  if (!isLoopback()) return null;
  // The server has neither TLS nor a path of its own, so with one of those the port is a proxy's.
  const isDirect = location.protocol === "http:" && ROOT === "/";
  return (
    <p class="note warning">
      This address works on this computer only, so friends need another.{" "}
      {isDirect ? (
        <>
          Start the server with <code>--listen 0.0.0.0:{location.port || 80}</code> and use the
          address that it prints, or press Invite in the desktop app.
        </>
      ) : (
        "Open this page by the name under which they reach your proxy."
      )}
    </p>
  );
}
