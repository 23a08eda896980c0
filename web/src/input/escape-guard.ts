import { QuietPeriod } from "../browser/quiet-period";

/** Decides whether an Escape that finds nothing open clears the world. */
export class EscapeGuard {
  private readonly afterBackingOut = new QuietPeriod();
  /** More clears would bury the one that the notice's Undo should take back. */
  private readonly afterClearing = new QuietPeriod();
  private fullScreen: "off" | "entered" | "stayed" = "off";

  /** Something was closed, cancelled or left, by Escape or otherwise. */
  backedOut(now: number): void {
    this.afterBackingOut.start(now);
  }

  /** The player changed the world, so there may be something to clear again. */
  edited(): void {
    this.afterClearing.end();
  }

  setFullScreen(isOn: boolean, now: number): void {
    if (isOn === (this.fullScreen !== "off")) return;
    if (!isOn) this.backedOut(now);
    this.fullScreen = isOn ? "entered" : "off";
  }

  press(now: number): "clear" | "held" | "ignored" {
    // The first press in full screen is most likely meant to leave it.
    if (this.fullScreen === "entered") {
      this.fullScreen = "stayed";
      this.backedOut(now);
    }
    if (this.afterBackingOut.holdsBack(now)) return "held";
    if (this.afterClearing.holdsBack(now)) return "ignored";
    this.afterClearing.start(now);
    return "clear";
  }
}
