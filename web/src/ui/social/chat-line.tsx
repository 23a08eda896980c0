import { MapPin } from "lucide-preact";
import { asText } from "../../browser/theme";
import type { ChatLine } from "../../protocol/generated";

/** Who said what. */
export function ChatLineText({ line }: { line: ChatLine }) {
  return (
    <>
      {/* Ahead of the name, where no name can imitate it. */}
      {line.by_host && <small class="badge">host</small>}{" "}
      <bdi class="author" style={{ color: asText(line.color) }}>
        {line.name}
      </bdi>{" "}
      <bdi>{line.text}</bdi>{" "}
      {line.at && (
        <span class="place">
          <MapPin /> Look at {line.at.join(", ")}
        </span>
      )}
    </>
  );
}
