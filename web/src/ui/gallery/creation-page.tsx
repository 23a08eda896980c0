import { useSignal } from "@preact/signals";
import { Film, FlaskConical, Pause, Play } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { urlOf } from "../../browser/root";
import { revisit } from "../../browser/route";
import { fetchCreation, fetchPage, pagesOf } from "../../gallery/api";
import type { ApiError } from "../../net/api";
import { PagedList } from "../../net/paged-list";
import type { Creation } from "../../protocol/generated";
import { CopyField } from "../common/copy-field";
import { Failure } from "../common/failure";
import { formatSize, formatTime } from "../common/format";
import { useAction, useLoaded, useMount, useTitle } from "../common/hooks";
import { ShowMore } from "../common/show-more";
import { LikeButton, play } from "./creation-buttons";
import { CreationCards, mayAnimate } from "./creation-card";
import { CreationPicture } from "./creation-picture";
import { Author, Badges } from "./credits";
import { GalleryFailure, GalleryFrame } from "./gallery-frame";
import { GalleryRow } from "./gallery-row";
import { RemixOf } from "./remix-of";
import { ReportOrRemove } from "./report-or-remove";

export function CreationPage({ id }: { id: string }) {
  const { loaded: creation, error } = useLoaded((signal) => fetchCreation(id, signal));
  useTitle(creation?.title ?? "Gallery");
  return (
    <GalleryFrame back={{ href: "/gallery", label: "Gallery" }}>
      {error && <GalleryFailure error={error as ApiError} onRetry={revisit} />}
      {creation && (
        <>
          <article class="creation">
            <Preview creation={creation} />
            <About creation={creation} />
          </article>
          <Remixes id={id} />
          <Others id={id} />
        </>
      )}
    </GalleryFrame>
  );
}

function Preview({ creation }: { creation: Creation }) {
  const isAlive = useSignal(mayAnimate());
  return (
    <div class="creation-preview" style={{ "--shape": creation.width / creation.height }}>
      <CreationPicture id={creation.id} isAlive={isAlive.value} />
      <button type="button" class="button quiet" onClick={() => (isAlive.value = !isAlive.value)}>
        {isAlive.value ? <Pause /> : <Film />} {isAlive.value ? "Stop the preview" : "Preview"}
      </button>
    </div>
  );
}

function About({ creation }: { creation: Creation }) {
  const action = useAction();
  const start = (empty: boolean) => action.busy || action.run(() => play(creation, empty));
  const { generation } = creation;
  return (
    <div class="creation-about">
      <Badges creation={creation} />
      <h1>
        <bdi>{creation.title}</bdi>
      </h1>
      <p class="byline">
        <Author creation={creation} />
        {!creation.built_in && ` · ${formatTime(creation.published)}`}
      </p>
      {creation.remix_of && (
        <p class="byline">
          <RemixOf original={creation.remix_of} />
        </p>
      )}
      {creation.description && <p dir="auto">{creation.description}</p>}

      <div class="creation-actions">
        <button type="button" class="button primary" onClick={() => start(false)}>
          <Play /> {creation.challenge ? "Solve it" : "Play"}
        </button>
        <LikeButton creation={creation} action={action} />
      </div>
      <Failure text={action.failure} />
      <p class="note">You get a copy of your own. Nothing that you do there changes this one.</p>

      <dl>
        <dt>Rules</dt>
        <dd>
          <bdi>{creation.rules}</bdi>
        </dd>
        <dt>Size</dt>
        <dd>{formatSize(creation, creation.endless)}</dd>
        {!creation.challenge && (
          <>
            <dt>Generation</dt>
            <dd>{generation.toLocaleString()}</dd>
          </>
        )}
      </dl>
      <button type="button" class="button" onClick={() => start(true)}>
        <FlaskConical /> Start empty with these rules
      </button>
      <CopyField
        label="Link to this creation"
        action="Copy link"
        text={urlOf(`/gallery/${creation.id}`)}
      />
      <ReportOrRemove creation={creation} />
    </div>
  );
}

function Remixes({ id }: { id: string }) {
  const list = useMemo(() => new PagedList(pagesOf({ remix_of: id })), []);
  useMount(() => list.refresh());
  if (!list.items.value?.length) return null;
  return (
    <section aria-label="Remixes">
      <h2>Remixes</h2>
      <ShowMore list={list}>
        <CreationCards creations={list.items.value} />
      </ShowMore>
    </section>
  );
}

/** The newest, so that somebody who came by a link has somewhere to go next. */
function Others({ id }: { id: string }) {
  const { loaded } = useLoaded((signal) => fetchPage({}, signal));
  const others = loaded?.creations.filter((other) => other.id !== id && other.remix_of?.id !== id);
  return <GalleryRow title="More to play" creations={others ?? []} />;
}
