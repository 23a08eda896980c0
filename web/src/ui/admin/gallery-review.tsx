import { useSignal } from "@preact/signals";
import { Check, FlagOff, Trash } from "lucide-preact";
import { decideOn, fetchReview, removeCreation, setGalleryMode } from "../../gallery/api";
import type { GalleryMode, GalleryReview, ReviewItem } from "../../protocol/generated";
import "../../styles/gallery/review.css";
import { Choice, type Option } from "../common/choice";
import { Failure } from "../common/failure";
import { useAction, usePoll } from "../common/hooks";
import { Link } from "../common/link";
import { CreationPicture } from "../gallery/creation-picture";
import { Author } from "../gallery/credits";
import { ConfirmRemoval } from "../gallery/report-or-remove";

const REFRESH_MS = 5000;

const MODES: Option<GalleryMode>[] = [
  { value: "open", label: "Open", about: "What people publish shows at once." },
  { value: "approval", label: "Approval", about: "What people publish shows once you approve it." },
  { value: "off", label: "Off", about: "Nobody browses or publishes. The creations are kept." },
];

/** The gallery's mode, and the creations that need a decision. */
export function GalleryReviewSection() {
  const review = useSignal<GalleryReview>();
  const { busy, failure, run } = useAction();
  usePoll(REFRESH_MS, async (signal) => {
    review.value = await fetchReview(signal);
  });
  const act = (change: () => Promise<void>) =>
    run(async () => (review.value = await change().then(() => fetchReview())));
  if (!review.value) return null;
  const { mode, mode_is_fixed, items, total } = review.value;

  return (
    <section class="review" aria-label="Gallery">
      <h2>Gallery</h2>
      <fieldset class="group" disabled={mode_is_fixed}>
        <Choice
          legend="Publishing"
          options={MODES}
          chosen={mode}
          onChoose={(chosen) => act(() => setGalleryMode(chosen))}
        />
      </fieldset>
      {mode_is_fixed && (
        <p class="note">
          The server's setting <code>--gallery</code> decides this.
        </p>
      )}
      <Failure text={failure} />
      <ul>
        {items.map((item) => (
          <Item key={item.creation.id} {...{ item, busy, act }} />
        ))}
      </ul>
      <p class="note">
        {total === 0 && "Nothing is reported or waiting. "}
        {total > items.length && `${total - items.length} more follow these. `}
        To remove any other creation, open it in{" "}
        <Link href="/gallery" class="text-link">
          the gallery
        </Link>
        .
      </p>
    </section>
  );
}

interface ItemProps {
  item: ReviewItem;
  busy: boolean;
  act(change: () => Promise<void>): void;
}

function Item({ item: { creation, reports, reasons }, busy, act }: ItemProps) {
  const { id, waiting } = creation;
  const isRemoving = useSignal(false);
  return (
    <li>
      <CreationPicture id={id} isAlive={false} />
      <div>
        <h3>
          <Link href={`/gallery/${id}`} class="text-link">
            <bdi>{creation.title}</bdi>
          </Link>
        </h3>
        <p class="note">
          <Author creation={creation} />
        </p>
        <p dir="auto">{creation.description}</p>
        {waiting && <p class="warning">Waiting for approval</p>}
        {reports > 0 && <p class="warning">{reports === 1 ? "1 report" : `${reports} reports`}</p>}
        {reasons.map((reason) => (
          <blockquote key={reason} dir="auto">
            {reason}
          </blockquote>
        ))}
      </div>
      <div class="decisions">
        <button
          type="button"
          class={waiting ? "button primary" : "button"}
          disabled={busy}
          onClick={() => act(() => decideOn(id, waiting ? "approve" : "dismiss"))}
        >
          {waiting ? <Check /> : <FlagOff />} {waiting ? "Approve" : "Dismiss"}
        </button>
        <button type="button" class="button danger" onClick={() => (isRemoving.value = true)}>
          <Trash /> Remove
        </button>
      </div>
      {isRemoving.value && (
        <ConfirmRemoval
          creation={creation}
          verb="Remove"
          onConfirm={() => act(() => removeCreation(id))}
          onClose={() => (isRemoving.value = false)}
        />
      )}
    </li>
  );
}
