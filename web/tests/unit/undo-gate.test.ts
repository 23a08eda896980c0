import { expect, test } from "vitest";
import { Outbox } from "../../src/net/outbox";
import { UndoGate } from "../../src/net/undo-gate";
import type { Event, Intent } from "../../src/protocol/generated";

const INTENTS: Record<string, Intent> = {
  paint: { type: "paint", species: 1, points: [[0, 0]], size: 1 },
  edges: { type: "configure", edges: "wrap" },
};

/**
 * Plays steps such as `paint 7`, whose number is a gesture, and `refused 2`, whose number is a
 * `seq`. Returns the `seq` of each submission that was sent, and of each that is still kept.
 */
function play(script: string) {
  const sent: number[] = [];
  const gate = new UndoGate(
    ({ seq }) => sent.push(seq),
    (seq) => outbox.refused(seq),
  );
  const outbox: Outbox = new Outbox((submit) => gate.push(submit));
  outbox.open();
  for (const step of script.split(", ")) {
    const [type, digits] = step.split(" ");
    const seq = Number(digits);
    if (type === "lost") outbox.close();
    else if (["welcome", "applied", "saved", "refused"].includes(type)) {
      gate.receive({ type, seq } as Event);
      if (type === "welcome") outbox.open();
      else outbox[type as "applied" | "saved" | "refused"](seq);
    } else outbox.add(INTENTS[type] ?? ({ type } as Intent), digits ? seq : undefined);
  }
  return { sent: sent.join(" "), kept: outbox.unsaved.value.map(({ seq }) => seq).join(" ") };
}

test.each([
  ["an applied stroke is cancelled at once", "paint 7, applied 1, undo 7", "1 2"],
  ["a cancel waits, and so does what follows", "paint 7, undo 7, paint 8", "1"],
  ["both go in order after the answer", "paint 7, undo 7, paint 8, applied 1", "1 2 3"],
  ["a hidden tab hears only that it was saved", "paint 7, undo 7, saved 1", "1 2"],
  ["a stroke that was refused needs no cancel", "paint 7, refused 1, undo 7", "1"],
  ["nor does one that is refused later", "paint 7, undo 7, paint 8, refused 1", "1 3"],
  ["a partly refused stroke does", "paint 7, paint 7, undo 7, refused 1, applied 2", "1 2 3"],
  ["also if its end was refused", "paint 7, applied 1, paint 7, refused 2, undo 7", "1 2 3"],
  ["a cancel spares a later edit", "paint 7, clear, applied 2, undo 7", "1 2"],
  ["an undo of what is then refused is dropped", "clear, undo, refused 1", "1"],
  ["so is that of new rules", "draw, applied 1, rules, undo, refused 2", "1 2"],
  ["of new edges", "draw, applied 1, edges, undo, refused 2", "1 2"],
  ["and of a snapshot", "draw, applied 1, restore_snapshot, undo, refused 2", "1 2"],
  ["an undo does not wait for other settings", "configure, undo", "1 2"],
  ["an undo after a refusal means the edit before", "clear, refused 1, undo", "1 2"],
  ["an undo does not wait for a pause", "pause, undo", "1 2"],
  ["each undo has its own edit", "draw, draw, undo, undo, refused 1, applied 2", "1 2 3"],
  ["offline too", "lost, paint 7, undo 7, paint 8, welcome, refused 1", "1 3"],
  ["a waiting undo outlasts a connection", "paint 7, undo 7, lost, welcome, applied 1", "1 1 2"],
  ["a sent one is sent again", "paint 7, saved 1, undo 7, paint 8, lost, welcome", "1 2 3 2 3"],
])("%s", (_, script, sent) => {
  expect(play(script).sent).toBe(sent);
});

test("a dropped undo is not waiting to be saved", () => {
  expect(play("paint 7, undo 7, paint 8, refused 1").kept).toBe("3");
});
