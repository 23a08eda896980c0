// A page at a loopback address makes its links with the address under which others reach the server.
// The page itself stays, since a browser keeps its keys for each address separately.

import { signal } from "@preact/signals";
import { urlOf } from "../browser/root";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const HOST = /^([\w.-]+|\[.+\])$/;

/** It is not stored, because a network may give this computer another address tomorrow. */
export const networkOrigin = signal<string>();

/** No other computer can reach it. */
export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

/** The origin in what was typed, if others could use it. A bare host gets `ownPort`. */
export function networkOriginIn(typed: string, ownPort: string): string | undefined {
  const text = typed.trim();
  const hasScheme = text.includes("://");
  try {
    const url = new URL(hasScheme ? text : `http://${text}`);
    if (!hasScheme && !/:\d+(\/|$)/.test(text)) url.port = ownPort;
    const isWeb = /^https?:$/.test(url.protocol) && HOST.test(url.hostname);
    return isWeb && !isLoopback(url.hostname) ? url.origin : undefined;
  } catch {
    return undefined;
  }
}

/** The link to a page, for somebody on another device. */
export function sharedUrlOf(path: string): string {
  return urlOf(path).replace(location.origin, networkOrigin.value ?? location.origin);
}
