import { CloudOff } from "lucide-preact";
import { useLoaded } from "../common/hooks";
import { Message } from "../common/message";

/** Few visitors need it, so its code is fetched when it is opened. */
export function LazyAdminPage() {
  const { loaded: module, error } = useLoaded(() => import("./admin-page"));
  if (!error) return module ? <module.AdminPage /> : null;
  return (
    <main>
      <Message icon={CloudOff} title="This page did not load" text="Reload to try again." />
    </main>
  );
}
