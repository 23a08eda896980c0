import type { ComponentType } from "preact";
import { Dialog } from "./dialog";
import { useLoaded } from "./hooks";

/** A component that few visitors need, and whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return (props: Props & { onClose?(): void }) => {
    const { loaded: Loaded, error } = useLoaded(load);
    if (!error) return Loaded ? <Loaded {...props} /> : null;
    return (
      <Dialog title="This did not load" kind="sheet" onClose={() => props.onClose?.()}>
        <p>The server cannot be reached, or has been updated since this page was opened.</p>
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </Dialog>
    );
  };
}
