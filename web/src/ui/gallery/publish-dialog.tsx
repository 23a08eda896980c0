import { useSignal } from "@preact/signals";
import { Camera } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { urlOf } from "../../browser/root";
import { readStored, writeStored } from "../../browser/storage";
import { isTouchDevice } from "../../browser/touch";
import { publishWorld } from "../../gallery/api";
import { whyNotPublish, whyNotPublishChallenge } from "../../gallery/permission";
import { fetchThumbnail, queryOf, requestOf } from "../../net/api";
import {
  MAX_DESCRIPTION,
  MAX_PLAYER_NAME,
  MAX_WORLD_NAME,
  type Moment,
  type Published,
} from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import "../../styles/gallery/cards.css";
import { Choice } from "../common/choice";
import { CopyField } from "../common/copy-field";
import { Dialog } from "../common/dialog";
import { useAction, useLoaded, useMount } from "../common/hooks";
import { Link } from "../common/link";
import type { DialogProps, PanelProps } from "../common/props";
import { SubmitBar } from "../common/submit-bar";
import { WorldOrigin } from "./remix-of";
import { StillPicture } from "./still-picture";
import { useGalleryMode } from "./use-gallery-mode";

const AUDIENCES = [
  { value: true, label: "By link", about: "Only those who have the link can find it." },
  { value: false, label: "In the gallery", about: "It is listed under Challenges in the gallery." },
];

type Outcome = Published & { unlisted: boolean };

export function PublishDialog({ editor, world, onClose }: DialogProps) {
  const published = useSignal<Outcome>();
  const isChallenge = world.game === "challenge";
  const mode = useGalleryMode();
  const whyNot =
    mode === "off"
      ? "This server's admin has turned the gallery off."
      : (whyNotPublish(editor.session.role.value, world.access) ??
        (isChallenge && whyNotPublishChallenge(editor.session.game.attempt.value)));
  const action = isChallenge ? "Share this challenge" : "Publish to the gallery";
  const title = published.value ? "Published" : action;
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      {published.value ? (
        <Success published={published.value} />
      ) : whyNot ? (
        <p>{whyNot}</p>
      ) : (
        <PublishForm
          editor={editor}
          world={world}
          needsApproval={mode === "approval"}
          onPublished={(it) => (published.value = it)}
        />
      )}
    </Dialog>
  );
}

interface FormProps extends PanelProps {
  needsApproval: boolean;
  onPublished(published: Outcome): void;
}

function PublishForm({ editor, world, needsApproval, onPublished }: FormProps) {
  const { rewind } = editor.session;
  // The world runs on while its player types, and what they saw is what they want.
  const takePresent = () => ({ moment: { generation: rewind.present.peek() }, isPast: false });
  const past = rewind.moment.peek();
  const taken = useSignal<Taken>(past ? { moment: past, isPast: true } : takePresent());
  const { moment, isPast } = taken.value;
  // Somebody else's change to these must not replace what is being typed.
  const first = useSignal(world).value;
  const { busy, failure, run } = useAction();
  const isChallenge = world.game === "challenge";
  const isUnlisted = useSignal(isChallenge);

  const publish = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string) => oneLine(String(form.get(name)));
    const words = {
      title: text("title"),
      author: text("author"),
      description: text("description"),
    };
    writeStored("author", words.author);
    const unlisted = isUnlisted.value;
    const request = { ...words, ...(isChallenge ? { unlisted } : moment) };
    void run(async () => onPublished({ ...(await publishWorld(world.id, request)), unlisted }));
  };

  return (
    <form onSubmit={publish}>
      {isChallenge ? (
        <Choice
          legend="Where"
          options={AUDIENCES}
          chosen={isUnlisted.value}
          onChoose={(it) => (isUnlisted.value = it)}
        />
      ) : (
        <div class="publish-moment">
          <MomentPicture key={JSON.stringify(moment)} worldId={world.id} {...taken.value} />
          <p class="note">Generation {moment.generation.toLocaleString()}</p>
          {(isPast || !world.paused) && (
            <button type="button" class="button" onClick={() => (taken.value = takePresent())}>
              <Camera /> {isPast ? "Take the present" : "Take it again"}
            </button>
          )}
        </div>
      )}
      <label class="field">
        Title
        <input
          name="title"
          defaultValue={first.name}
          maxLength={MAX_WORLD_NAME}
          autocomplete="off"
          autofocus={!isTouchDevice()}
          onFocus={({ currentTarget }) => currentTarget.select()}
          required
        />
      </label>
      <label class="field">
        Your name
        <input
          name="author"
          defaultValue={readStored("author") ?? readStored("name") ?? ""}
          placeholder="Leave it empty to stay unnamed"
          maxLength={MAX_PLAYER_NAME}
        />
      </label>
      <label class="field">
        Description
        <textarea
          class="prose"
          name="description"
          defaultValue={first.description}
          placeholder="What should people watch for, or try?"
          maxLength={MAX_DESCRIPTION}
        />
      </label>
      <p class="note">
        {needsApproval ? "Once the admin has approved it, anybody" : "Anybody"}{" "}
        {isChallenge
          ? "who opens it gets a copy to solve. They can watch your solution once they have won."
          : "can see these cells and rules, and play a copy. The world itself stays as it is."}
      </p>
      {world.remix_of && <WorldOrigin id={world.remix_of} />}
      <SubmitBar label="Publish" busy={busy} failure={failure} />
    </form>
  );
}

interface Taken {
  moment: Moment;
  isPast: boolean;
}

function MomentPicture({ worldId, moment, isPast }: Taken & { worldId: string }) {
  const { loaded } = useLoaded(async (signal) => {
    if (!isPast) return fetchThumbnail(worldId, undefined, signal);
    const path = `/cells?${queryOf({ ...moment, format: "png" })}`;
    return (await requestOf(worldId, path, { signal })).blob();
  });
  return (
    <div class="picture">
      <StillPicture file={loaded} />
    </div>
  );
}

function Success({ published: { id, waiting, unlisted } }: { published: Outcome }) {
  const news = useRef<HTMLParagraphElement>(null);
  // The button that had the focus is gone.
  useMount(() => news.current?.focus());
  return (
    <>
      <p ref={news} class="published" tabIndex={-1}>
        {waiting
          ? "It is waiting for approval. Until the admin gives that, only you can open this link."
          : unlisted
            ? "Send this link to your friends. It works whatever happens to this world."
            : "It is in the gallery now, and stays there whatever happens to this world."}
      </p>
      <CopyField label="Link to your creation" action="Copy link" text={urlOf(`/gallery/${id}`)} />
      <Link href={`/gallery/${id}`} class="button primary">
        {unlisted ? "Open the link" : "See it in the gallery"}
      </Link>
      <p class="note">This browser can withdraw it at any time, under “Yours” in the gallery.</p>
    </>
  );
}
