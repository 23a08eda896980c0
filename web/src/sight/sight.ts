import { signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { isOn } from "../browser/view-settings";
import type { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import { Census } from "./census";
import { Following } from "./following";
import { glide } from "./glide";
import { shareView } from "./share-view";

/** This player's ways of seeing more than the screen shows. */
export class Sight {
  readonly overviewIsOpen = signal(false);
  readonly census: Census;
  readonly following: Following;

  constructor(
    readonly session: Session,
    readonly viewport: Viewport,
  ) {
    this.census = new Census(session.send);
    this.following = new Following(session.send, session.roster);
    session.listen((event) => {
      if (event.type === "population") this.census.receive(event);
      // Earlier counts go by the numbers of other species.
      else if (event.type === "palette") this.census.forget();
      else this.following.receive(event);
    });
    viewport.onMove(() => this.following.stop());
  }

  /** Lets others follow this player's view, and that view follow another's. */
  linkViews(stop: AbortSignal): void {
    const { viewport, following } = this;
    shareView(this, stop);
    effectUntil(stop, () => {
      const view = following.view.value;
      if (!view) return;
      const from = isOn("calm") ? view : viewport.area.peek();
      return glide(from, view, (area) => viewport.show(area));
    });
  }

  /** Ends the innermost thing that is going on, and tells whether there was one. */
  backOut(): boolean {
    if (this.following.stop()) return true;
    if (!this.overviewIsOpen.value) return false;
    this.overviewIsOpen.value = false;
    return true;
  }
}
