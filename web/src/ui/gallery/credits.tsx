import { Flag, FlaskConical, Hourglass, Link2 } from "lucide-preact";
import type { Creation } from "../../protocol/generated";

/** Anybody can call themselves Lifepool, so the real scenes say more. */
export function Author({ creation }: { creation: Creation }) {
  return (
    <>
      {creation.built_in && <span class="built-in">Built in · </span>}
      by <bdi>{creation.author || "somebody"}</bdi>
    </>
  );
}

export function Badges({ creation }: { creation: Creation }) {
  return (
    <p class="badges">
      {creation.waiting && (
        <span class="warning">
          <Hourglass /> Waiting for approval
        </span>
      )}
      {creation.challenge && (
        <span>
          <Flag /> Challenge
        </span>
      )}
      {creation.unlisted && (
        <span>
          <Link2 /> By link only
        </span>
      )}
      {creation.own_rules && (
        <span>
          <FlaskConical /> Own rules
        </span>
      )}
    </p>
  );
}
