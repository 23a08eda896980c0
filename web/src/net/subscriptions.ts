import type { Request, Size, Window } from "../protocol/generated";

export const SUBSCRIBE_EVERY_MS = 100;

/** Who wants cells. Their windows are sent in this order, so the view's pane is the first. */
const PURPOSES = ["view", "map", "selection"] as const;

type Purpose = (typeof PURPOSES)[number];

/** Tells the server which cells are wanted: a change at once, and those that follow it together. */
export class Subscriptions {
  private readonly wanted: Partial<Record<Purpose, Window>> = {};
  private sent?: string;
  private throttle?: ReturnType<typeof setTimeout>;

  /** Until there is a view, it is the whole world in `screen`. */
  constructor(
    private readonly send: (request: Request) => void,
    private readonly screen: () => Size,
  ) {}

  /** With no window, that purpose needs nothing any more. */
  want(purpose: Purpose, cells?: Window): void {
    this.wanted[purpose] = cells;
    if (this.throttle === undefined) this.sendChange();
  }

  /** The windows for a `hello`, which count as sent. */
  introduce(): Window[] {
    const windows = this.windows();
    this.sent = JSON.stringify(windows);
    return windows;
  }

  private windows(): Window[] {
    const wanted = { ...this.wanted, view: this.wanted.view ?? { pixels: this.screen() } };
    return PURPOSES.flatMap((purpose) => wanted[purpose] ?? []);
  }

  private sendChange(): void {
    this.throttle = undefined;
    if (JSON.stringify(this.windows()) === this.sent) return;
    this.send({ type: "subscribe", windows: this.introduce() });
    this.throttle = setTimeout(() => this.sendChange(), SUBSCRIBE_EVERY_MS);
  }
}
