import { useSignal } from "@preact/signals";
import { Heart } from "lucide-preact";
import { playCreation, setLiked } from "../../gallery/api";
import type { Creation } from "../../protocol/generated";
import { enterWorld } from "../../world/recent-worlds";
import type { useAction } from "../common/hooks";

/** The copy runs at once, even if its world was paused for publishing. A challenge waits. */
export async function play({ id, challenge }: Creation, empty = false): Promise<void> {
  enterWorld(await playCreation(id, { paused: challenge && !empty, empty }));
}

interface Props {
  creation: Creation;
  action: ReturnType<typeof useAction>;
}

export function LikeButton({ creation, action }: Props) {
  const answer = useSignal<{ to: Creation; now: Creation }>();
  // A creation that has been fetched anew knows better than an old answer.
  const { liked, likes } = answer.value?.to === creation ? answer.value.now : creation;
  const toggle = async () => {
    answer.value = { to: creation, now: await setLiked(creation.id, !liked) };
  };
  return (
    <button
      type="button"
      class="button quiet like"
      aria-label={`Like ${creation.title}: ${likes}`}
      aria-pressed={liked}
      onClick={() => action.busy || action.run(toggle)}
    >
      <Heart /> {likes > 0 && likes.toLocaleString()}
    </button>
  );
}
