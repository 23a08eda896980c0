import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Credit } from "../../protocol/generated";

/** More characters or lines than this are folded away at first. */
const BRIEF_LENGTH = 160;
const BRIEF_LINES = 3;
/** Such as `[[ ZOOM 4 ]]`. They are kept in exports, but say nothing to a reader. */
const VIEWER_SCRIPT = /\[\[ [^\]]*\]\]/g;

/** What a pattern's file says of it, as plain text. */
export function PatternCredit({
  credit,
  class: className,
  children,
}: {
  credit: Partial<Credit>;
  class?: string;
  children?: ComponentChildren;
}) {
  const { name, author, comments = [] } = credit;
  const isUnfolded = useSignal(false);
  const lines = comments.join("\n").replace(VIEWER_SCRIPT, "").split("\n");
  const text = lines.filter((line) => line.trim()).join("\n");
  if (!name && !author && !text && !children) return null;
  const isLong = text.length > BRIEF_LENGTH || text.split("\n").length > BRIEF_LINES;
  return (
    <div class={`credit ${className ?? ""}`}>
      {(name || author) && (
        <p>
          <b dir="auto">{name}</b> {author && <span dir="auto">by {author}</span>}
        </p>
      )}
      {text && (
        <p
          class="note"
          dir="auto"
          data-folded={isLong && !isUnfolded.value}
          tabIndex={isUnfolded.value ? 0 : undefined}
        >
          {text}
        </p>
      )}
      {isLong && (
        <button type="button" onClick={() => (isUnfolded.value = !isUnfolded.value)}>
          {isUnfolded.value ? "Less" : "More"}
        </button>
      )}
      {children}
    </div>
  );
}
