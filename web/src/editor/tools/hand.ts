import type { Tool } from "./tool";

export const hand: Tool = {
  cursor: "grab",

  begin({ viewport }, at) {
    let last = at;
    return {
      move(to) {
        viewport.pan([to[0] - last[0], to[1] - last[1]]);
        last = to;
      },
    };
  },
};
