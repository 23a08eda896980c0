import { groupedCode, joinPath } from "../../class/codes";
import type { ClassResults } from "../../protocol/generated";
import { sharedUrlOf } from "../../social/network-address";
import { LoopbackWarning } from "../common/loopback-warning";
import { QrCode } from "../share/qr-code";

/** How to join, large enough for the back of a room. */
export function Board({ results: { assignment, pupils } }: { results: ClassResults }) {
  return (
    <section class="board" aria-label="How to join">
      <div>
        <p>
          Go to <b>{sharedUrlOf("/class").replace(/^https?:\/\//, "")}</b> and type
        </p>
        <p class="class-code">{groupedCode(assignment.code)}</p>
        <p class="joined">
          {pupils.length === 0
            ? "Nobody has joined yet."
            : `${pupils.length} ${pupils.length === 1 ? "has" : "have"} joined.`}
        </p>
        <LoopbackWarning />
      </div>
      <QrCode text={sharedUrlOf(joinPath(assignment.code))} />
    </section>
  );
}
