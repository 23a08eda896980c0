import { useSignal } from "@preact/signals";
import { Flag, FlaskConical, SearchX, Sprout } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { scrollWhenLeft, tidyAddress } from "../../browser/route";
import { listOf, VIEWS, type View } from "../../gallery/views";
import { queryOf } from "../../net/api";
import { Segments } from "../common/choice";
import { useMount, useTitle } from "../common/hooks";
import { Link } from "../common/link";
import { Message } from "../common/message";
import { SearchField } from "../common/search-field";
import { ShowMore } from "../common/show-more";
import { CreationCards } from "./creation-card";
import { GalleryFailure, GalleryFrame } from "./gallery-frame";

const HOW_TO_PUBLISH = "In a world, open Share and choose “Publish to the gallery”.";

/** What it shows is kept in the address, so that Back and a shared link bring the same. */
export function GalleryPage() {
  const asked = new URLSearchParams(location.search);
  const view = useSignal(VIEWS.find(({ value }) => value === asked.get("show"))?.value ?? "newest");
  const search = useSignal(asked.get("search")?.trim() ?? "");
  useTitle("Gallery");

  // One's own creations are not searched, so each of the two ends the other.
  const find = (text: string) => {
    search.value = text;
    if (view.value === "yours") view.value = "newest";
  };
  const choose = (chosen: View) => {
    view.value = chosen;
    if (chosen === "yours") search.value = "";
  };

  return (
    <GalleryFrame back={{ href: "/", label: "Lobby" }}>
      <header>
        <h1>Gallery</h1>
        <p>Moments that people chose to keep. Play any of them, change it, and publish your own.</p>
      </header>
      <search>
        <Segments legend="Show" options={[...VIEWS]} chosen={view.value} onChoose={choose} />
        <SearchField
          label="Search the gallery"
          placeholder="Search titles, authors and rules"
          search={search.value}
          onSearch={find}
        />
      </search>
      <Results view={view.value} search={search.value} />
    </GalleryFrame>
  );
}

function Results({ view, search }: { view: View; search: string }) {
  const list = listOf(view, search);
  // The browser tries this itself, but before the cards are there.
  useMount(() => scrollTo(0, scrollWhenLeft()));
  useLayoutEffect(() => {
    const query = queryOf({
      show: view === "newest" ? undefined : view,
      search: search || undefined,
    });
    tidyAddress(query.size > 0 ? `/gallery?${query}` : "/gallery");
    void list.refresh();
  }, [list]);

  const [creations, error] = [list.items.value, list.failure.value];
  if (error && (!creations?.length || error.code === "forbidden"))
    return <GalleryFailure error={error} onRetry={() => list.refresh()} />;
  if (!creations) return <p class="message note">Loading…</p>;
  if (creations.length === 0 && !list.next.value) return <Empty view={view} search={search} />;
  return (
    <section aria-label="Creations">
      <ShowMore list={list}>
        <CreationCards creations={creations} />
      </ShowMore>
    </section>
  );
}

function Empty({ view, search }: { view: View; search: string }) {
  if (search) {
    const text = `No creation matches “${search}”. Try fewer or other words.`;
    return <Message icon={SearchX} title="Nothing found" text={text} />;
  }
  if (view === "challenges") {
    const text = "In a world's menu, choose “Make a challenge”. Win it once, and share it here.";
    return (
      <Message icon={Flag} title="Nobody has published a challenge yet" text={text}>
        <Link href="/challenges" class="button primary">
          Play the campaign
        </Link>
      </Message>
    );
  }
  const message =
    view === "rules"
      ? {
          icon: FlaskConical,
          title: "Nobody has published their own rules yet",
          text: "In a world's menu, choose “Edit the rules”. Then publish what comes of them.",
        }
      : {
          icon: Sprout,
          title: view === "yours" ? "You have nothing in the gallery" : "Nothing is here yet",
          text: HOW_TO_PUBLISH,
        };
  return (
    <Message {...message}>
      <Link href="/" class="button primary">
        Make a world
      </Link>
    </Message>
  );
}
