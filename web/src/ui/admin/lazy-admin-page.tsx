import { CloudOff } from "lucide-preact";
import { Message } from "../common/message";
import { useModule } from "../common/use-module";

/** Few visitors need it, so its code is fetched when it is opened. */
export function LazyAdminPage() {
  const { module, hasFailed } = useModule(() => import("./admin-page"));
  if (!hasFailed) return module ? <module.AdminPage /> : null;
  return (
    <main>
      <Message icon={CloudOff} title="This page did not load" text="Reload to try again." />
    </main>
  );
}
