import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOn } from "../../browser/view-settings";
import { fetchPicture } from "../../gallery/api";
import { animationInShownColors } from "../../gallery/recolor-animation";
import "../../styles/gallery/cards.css";
import { StillPicture } from "./still-picture";
import { useIsInView } from "./use-is-in-view";

/** A pointer or a scroll that only passes over a card asks the server for nothing. */
const DWELL_MS = 100;

/** It is fetched once it is nearly in view. While it `isAlive`, its first seconds play in a loop. */
export function CreationPicture({ id, isAlive }: { id: string; isAlive: boolean }) {
  const frame = useRef<HTMLDivElement>(null);
  const still = useSignal<Blob>();
  const isWanted = useIsInView(frame, "400px") && !still.value;

  useLayoutEffect(() => {
    if (!isWanted) return;
    const stopped = new AbortController();
    // After a failure it is tried again when it next comes into view.
    fetchPicture(id, "thumbnail.png", stopped.signal).then(
      (file) => (still.value = file),
      () => {},
    );
    return () => stopped.abort();
  }, [isWanted]);

  return (
    <div ref={frame} class="picture">
      <StillPicture file={still.value} />
      {isAlive && <Animation key={`${isOn("light")} ${isOn("colorBlind")}`} id={id} />}
    </div>
  );
}

function Animation({ id }: { id: string }) {
  const url = useSignal<string>();
  useLayoutEffect(() => {
    const stopped = new AbortController();
    const load = async () => {
      const file = await fetchPicture(id, "animation.gif", stopped.signal);
      const shown = await animationInShownColors(file);
      if (!stopped.signal.aborted) url.value = URL.createObjectURL(shown);
    };
    // If it fails, the still picture stays.
    const timer = setTimeout(() => load().catch(() => {}), DWELL_MS);
    return () => {
      clearTimeout(timer);
      stopped.abort();
      if (url.value) URL.revokeObjectURL(url.value);
    };
  }, []);
  return url.value ? <img src={url.value} alt="" /> : null;
}
