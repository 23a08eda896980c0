import { isFullScreen } from "../../browser/full-screen";
import type { Session } from "../../world/session";
import { useLoaded } from "../common/hooks";

/** The past may have had other edges, and full screen is for the cells alone. */
export function LazySeams({ session: { world, rewind, scene } }: { session: Session }) {
  const { loaded: module } = useLoaded(() => import("./seams"));
  if (!module || !world.value || rewind.inPast.value || isFullScreen.value) return null;
  return <module.Seams edges={world.value.edges} by={world.value.shift} size={scene.size.value} />;
}
