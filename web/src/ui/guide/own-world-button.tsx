import { LoaderCircle } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Lobby } from "../../protocol/generated";
import { type OwnKind, startOwnWorld } from "../../world/own-worlds";
import { useAction } from "../common/hooks";

interface Props {
  kind: OwnKind;
  /** The button waits for it. */
  lobby: Lobby | undefined;
  class: string;
  children: ComponentChildren;
}

/** Makes a world with no form, or says why the server would not. */
export function OwnWorldButton({ kind, lobby, class: className, children }: Props) {
  const { busy, failure, run } = useAction();
  return (
    <>
      <button
        type="button"
        class={className}
        disabled={busy || !lobby}
        onClick={() => lobby && run(() => startOwnWorld(kind, lobby))}
      >
        {busy && <LoaderCircle class="spinner" />}
        {children}
      </button>
      {failure && (
        <p class="start-refused warning" role="alert">
          <b>No world was made.</b> {failure} You can still play in one that is here already.
        </p>
      )}
    </>
  );
}
