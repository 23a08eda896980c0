import { expect, test } from "vitest";
import { Floating } from "../../src/editor/floating";
import type { Size, Stamp } from "../../src/protocol/generated";
import type { Point } from "../../src/protocol/geometry";
import { clockwise, leftToRight, topToBottom } from "../../src/protocol/orientation";
import { cases } from "./vectors";

const TURNS = { clockwise, left_to_right: leftToRight, top_to_bottom: topToBottom };

type Step = { area: number[]; flip: boolean; turns: number } & (
  | { do: "follow"; to: Point }
  | { do: keyof typeof TURNS }
);

/** Of all that it is given, placement reads only the world's size and the replace switch. */
function floatingIn(world: Size): Floating {
  const parts = { scene: { size: { value: world } }, replace: { value: false } };
  const any = { ...parts, session: parts, settings: parts };
  return Reflect.construct(Floating, Array(Floating.length).fill(any));
}

test.each(cases<{ world: Size; pattern: Size; steps: Step[] }>("placement"))("$name", (given) => {
  const floating = floatingIn(given.world);
  floating.pattern.value = {
    stamp: { ghost: { area: { x: 0, y: 0, ...given.pattern } } } as Stamp,
  };
  for (const step of given.steps) {
    if (step.do === "follow") floating.follow(step.to);
    else floating.turn(TURNS[step.do]);
    const { area, flip, turns } = step;
    const [x, y, width, height] = area;
    expect(floating.views.value).toMatchObject([
      { area: { x, y, width, height }, orientation: { flip, turns } },
    ]);
  }
});
