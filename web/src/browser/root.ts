// Where the server is. A proxy may serve it under a path, which only the page's address shows.

/** `/`, or a path such as `/life/`. Every built script lies in `assets/` below it. */
export const ROOT = import.meta.env.DEV
  ? "/"
  : new URL(import.meta.url).pathname.replace(/assets\/[^/]*$/, "");

/** The browser's path for one of the server's, such as `/w/ID`. */
export function underRoot(path: string): string {
  return ROOT + path.slice(1);
}

/** The whole address. */
export function urlOf(path: string): string {
  return location.origin + underRoot(path);
}
