import { signal } from "@preact/signals";

type Page = { page: "lobby" | "admin" } | { page: "world" | "embed"; worldId: string };

/** The page to show. `visit` grows with each navigation, also when only the key in it changed. */
export const route = signal({ ...pageInAddress(), visit: 0 });

function pageInAddress(): Page {
  const [, section, worldId] = location.pathname.split("/");
  if (section === "w" && worldId) return { page: "world", worldId };
  if (section === "embed" && worldId) return { page: "embed", worldId };
  return { page: section === "admin" ? "admin" : "lobby" };
}

function followAddress(): void {
  route.value = { ...pageInAddress(), visit: route.value.visit + 1 };
}

export function navigate(path: string): void {
  history.pushState(null, "", path);
  followAddress();
}

/** Starts the page afresh, without loading it again. */
export const revisit = followAddress;

export function keyInAddress(): string | undefined {
  // Not URLSearchParams, which would turn the plus of an admin key into a space.
  const key = /^#(?:.*&)?key=([^&]+)/.exec(location.hash)?.[1];
  try {
    return key && decodeURIComponent(key);
  } catch {
    return key;
  }
}

/** Takes `#key=KEY` out of the address bar, where it could be seen or copied by mistake. */
export function takeKeyFromAddress(): string | undefined {
  const key = keyInAddress();
  if (key) history.replaceState(null, "", location.pathname);
  return key;
}

addEventListener("popstate", followAddress);
