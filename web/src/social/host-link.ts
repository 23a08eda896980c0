// A browser may forget its keys, as Safari does after seven days away. A link kept elsewhere lasts.

import { download } from "../browser/download";
import { Keyring } from "../net/keyring";
import type { WorldInfo } from "../protocol/generated";

export function downloadHostLink({ id, name }: WorldInfo, link: string): void {
  const about = `Opening this link makes you the host of “${name}” in Lifepool. Keep it to yourself.`;
  download(new Blob([`${about}\n\n${link}\n`], { type: "text/plain" }), `${name} host link.txt`);
  new Keyring(id).markHostLinkKept();
}
