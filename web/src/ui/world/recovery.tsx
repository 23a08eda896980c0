import { useSignal } from "@preact/signals";
import { LifeBuoy, LoaderCircle, Trash } from "lucide-preact";
import { navigate } from "../../browser/route";
import { deleteWorld } from "../../net/api";
import { recoverWorld } from "../../net/hosting";
import { enterWorld, forgetWorld, recentWorlds } from "../../world/recent-worlds";
import { DeleteWorld } from "../common/delete-world";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";

/** What the host of a damaged world can do about it. */
export function Recovery({ worldId }: { worldId: string }) {
  const { busy, failure, run } = useAction();
  const deleting = useSignal(false);
  const recover = () => run(async () => enterWorld(await recoverWorld(worldId)));
  const remove = () =>
    run(async () => {
      await deleteWorld(worldId);
      forgetWorld(worldId);
      navigate("/");
    });

  return (
    <>
      <button type="button" class="button primary" disabled={busy} onClick={recover}>
        {busy ? <LoaderCircle class="spinner" /> : <LifeBuoy />} Recover what can be saved
      </button>
      <p class="note">That makes a new world, with new links, and leaves this one as it is.</p>
      <Failure text={failure} />
      <button
        type="button"
        class="button danger"
        disabled={busy}
        onClick={() => (deleting.value = true)}
      >
        <Trash /> Delete this world
      </button>
      {deleting.value && (
        <DeleteWorld
          name={recentWorlds().find(({ id }) => id === worldId)?.name ?? worldId}
          onConfirm={remove}
          onClose={() => (deleting.value = false)}
        />
      )}
    </>
  );
}
