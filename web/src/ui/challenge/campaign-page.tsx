import { FolderOpen, Images, Play, Star, WifiOff } from "lucide-preact";
import { listenToDrops, pickFile } from "../../browser/files";
import { revisit, scrollWhenLeft } from "../../browser/route";
import { fetchCampaign, uploadChallenge } from "../../challenge/api";
import { openChallenge } from "../../challenge/campaign-worlds";
import {
  challengesIn,
  MOST_STARS,
  nextChallenge,
  progressIn,
  starsFor,
} from "../../challenge/progress";
import type { Campaign, ChallengeInfo } from "../../protocol/generated";
import "../../styles/challenge/campaign.css";
import { enterWorld } from "../../world/recent-worlds";
import { Failure } from "../common/failure";
import { useAction, useLoaded, useMount, useTitle } from "../common/hooks";
import { Link } from "../common/link";
import { Message } from "../common/message";
import { GalleryFrame } from "../gallery/gallery-frame";
import { ChallengeCard } from "./challenge-card";

export function CampaignPage() {
  const { loaded: campaign, error } = useLoaded(fetchCampaign);
  useTitle("Challenges");
  return (
    <GalleryFrame back={{ href: "/", label: "Lobby" }}>
      {error && (
        <Message icon={WifiOff} title="The challenges did not load" text={error.message}>
          <button type="button" class="button primary" onClick={revisit}>
            Try again
          </button>
        </Message>
      )}
      {campaign && <Chapters campaign={campaign} />}
    </GalleryFrame>
  );
}

function Chapters({ campaign }: { campaign: Campaign }) {
  const all = challengesIn(campaign);
  const next = nextChallenge(campaign);
  const { busy, failure, run } = useAction();
  const earned = starsIn(all);
  useMount(() => scrollTo(0, scrollWhenLeft()));

  return (
    <>
      <header class="campaign-header">
        <div>
          <h1>Challenges</h1>
          <p>
            Place a few cells, press Run, and see what comes of them. Fewer cells earn more stars.
          </p>
        </div>
        <StarCount challenges={all} />
        {next ? (
          <button
            type="button"
            class="button primary"
            onClick={() => busy || run(() => openChallenge(next.id ?? ""))}
          >
            <Play />
            <span>
              {earned === 0 ? "Start" : "Next"}: {next.challenge.title}
            </span>
          </button>
        ) : (
          <strong>You have won them all.</strong>
        )}
        <Failure text={failure} />
      </header>
      {campaign.chapters.map(({ title, about, challenges }) => (
        <section key={title} class="chapter" aria-label={title}>
          <header>
            <h2>{title}</h2>
            <p>{about}</p>
            <StarCount challenges={challenges} />
          </header>
          <ul>
            {challenges.map((info) => (
              <ChallengeCard
                key={info.id}
                info={info}
                number={all.indexOf(info) + 1}
                isNext={info === next}
              />
            ))}
          </ul>
        </section>
      ))}
      <MoreChallenges />
    </>
  );
}

function starsIn(challenges: ChallengeInfo[]): number {
  return challenges.reduce((sum, it) => sum + starsFor(it.challenge, progressIn(it.id).best), 0);
}

function StarCount({ challenges }: { challenges: ChallengeInfo[] }) {
  return (
    <span class="star-count">
      <Star role="img" aria-label="Stars:" aria-hidden={false} /> {starsIn(challenges)} of{" "}
      {challenges.length * MOST_STARS}
    </span>
  );
}

function MoreChallenges() {
  const { busy, failure, run } = useAction();
  const open = (file: File | undefined) =>
    file && run(async () => enterWorld(await uploadChallenge(file)));
  useMount((unmounted) => listenToDrops((drop) => open(drop.dataTransfer?.files[0]), unmounted));
  return (
    <section class="more-challenges" aria-label="More challenges">
      <div>
        <h2>Play other people’s</h2>
        <p>Each one was won by its author before it was shared.</p>
        <p class="buttons">
          <Link href="/gallery?show=challenges" class="button">
            <Images /> Challenges in the gallery
          </Link>
          <button type="button" class="button" disabled={busy} onClick={() => pickFile(open)}>
            <FolderOpen /> Open a challenge file
          </button>
        </p>
        <Failure text={failure} />
      </div>
      <div>
        <h2>Make your own</h2>
        <p>
          Paint a world, open its menu and choose “Make a challenge”. Mark the zones, pick the
          goals, and win it once. Then you can share it.
        </p>
      </div>
    </section>
  );
}
