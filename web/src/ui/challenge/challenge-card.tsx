import { fetchChallengePicture } from "../../challenge/api";
import { openChallenge } from "../../challenge/campaign-worlds";
import { progressIn, starsFor } from "../../challenge/progress";
import type { ChallengeInfo } from "../../protocol/generated";
import { cellsInWords } from "../../protocol/text";
import "../../styles/gallery/cards.css";
import { Failure } from "../common/failure";
import { useAction, useLoaded } from "../common/hooks";
import { StillPicture } from "../gallery/still-picture";
import { Stars } from "./stars";

interface Props {
  info: ChallengeInfo;
  /** Its place in the campaign, from 1. */
  number: number;
  isNext: boolean;
}

export function ChallengeCard({ info: { id, challenge }, number, isNext }: Props) {
  const { loaded: picture } = useLoaded((signal) => fetchChallengePicture(id ?? "", signal));
  const { busy, failure, run } = useAction();
  const { best } = progressIn(id);
  return (
    <li class="challenge-card" data-next={isNext} aria-busy={busy}>
      <div class="picture">
        <StillPicture file={picture} />
      </div>
      <h3>
        <button
          type="button"
          class="creation-link"
          onClick={() => busy || run(() => openChallenge(id ?? ""))}
        >
          <span>{number}</span> {challenge.title}
        </button>
      </h3>
      <p class="note">
        <Stars count={starsFor(challenge, best)} />
        {best === undefined ? isNext && <b>Up next</b> : cellsInWords(best)}
      </p>
      <Failure text={failure} />
    </li>
  );
}
