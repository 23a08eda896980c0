import { expect, test } from "vitest";
import { EscapeGuard } from "../../src/input/escape-guard";
import { cases } from "./vectors";

type Action = "press" | "back_out" | "edit" | "enter_full_screen" | "leave_full_screen";

test.each(cases<{ steps: { at: number; do: Action; gives?: string }[] }>("escape"))(
  "$name",
  ({ steps }) => {
    const guard = new EscapeGuard();
    for (const { at, do: action, gives } of steps) {
      if (action === "press") expect(guard.press(at), `at ${at}`).toBe(gives);
      else if (action === "back_out") guard.backedOut(at);
      else if (action === "edit") guard.edited();
      else guard.setFullScreen(action === "enter_full_screen", at);
    }
  },
);
