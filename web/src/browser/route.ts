import { signal } from "@preact/signals";
import { pageAt } from "./address";
import { ROOT, underRoot } from "./root";

/** The page to show. `visit` grows with each navigation, also when only the key in it changed. */
export const route = signal({ ...pageInAddress(), visit: 0 });

function pageInAddress() {
  return pageAt(location.pathname.slice(ROOT.length));
}

function followAddress(): void {
  route.value = { ...pageInAddress(), visit: route.value.visit + 1 };
}

/** Tells whether it asks the player first. If so, it calls `leave` once they agree. */
type LeaveGuard = (leave: () => void) => boolean;

let guarded: { asks: LeaveGuard; address: string } | undefined;

/** Lets the page on show object to being left, by a link or by Back. */
export function guardLeaving(stop: AbortSignal, asks: LeaveGuard): void {
  const guard = { asks, address: location.href };
  guarded = guard;
  stop.addEventListener("abort", () => {
    if (guarded === guard) guarded = undefined;
  });
}

/** `path` is the server's, such as `/w/ID`, wherever its root is. */
export function navigate(path: string): void {
  if (guarded?.asks(() => navigate(path))) return;
  history.replaceState({ scrollY }, "");
  history.pushState(null, "", underRoot(path));
  followAddress();
}

/** How far down this page was when the player left it, if Back has led to it again. */
export function scrollWhenLeft(): number {
  return history.state?.scrollY ?? 0;
}

/** Starts the page afresh, without loading it again. */
export const revisit = followAddress;

/** Leaves only `path` in the address bar, where a key could be seen or copied by mistake. */
export function tidyAddress(path: string): void {
  history.replaceState(null, "", underRoot(path));
}

addEventListener("popstate", () => {
  // The address has changed already, so it is put back while the player decides.
  if (guarded?.asks(() => history.back())) history.pushState(null, "", guarded.address);
  else followAddress();
});
