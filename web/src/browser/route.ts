import { signal } from "@preact/signals";

/** The page to show. `visit` grows with each navigation, also when only the key in it changed. */
export const route = signal({ worldId: worldIdInAddress(), visit: 0 });

function worldIdInAddress(): string | undefined {
  return /^\/w\/([^/]+)/.exec(location.pathname)?.[1];
}

function followAddress(): void {
  route.value = { worldId: worldIdInAddress(), visit: route.value.visit + 1 };
}

export function navigate(path: string): void {
  history.pushState(null, "", path);
  followAddress();
}

/** Takes `#key=KEY` out of the address bar, where it could be seen or copied by mistake. */
export function takeKeyFromAddress(): string | undefined {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return undefined;
  history.replaceState(null, "", location.pathname);
  return key;
}

addEventListener("popstate", followAddress);
