// What the desktop app adds to a world's link: `#player=SECRET&name=NAME&open=rules`.

import { readStored, writeStored } from "../browser/storage";
import { MAX_PLAYER_NAME } from "../protocol/generated";

export interface DesktopLink {
  /** The app's secret, which makes this browser the same author in that world. */
  player?: string;
  name?: string;
  /** What the player wants to do here, as the app cannot. */
  open?: string;
}

const SECRET = /^[!-~]{1,128}$/;

export function desktopLinkIn(link: string): DesktopLink {
  const fields = new URLSearchParams(new URL(link).hash.slice(1));
  const name = [...(fields.get("name") ?? "")].slice(0, MAX_PLAYER_NAME).join("");
  return {
    player: SECRET.exec(fields.get("player") ?? "")?.[0],
    name: name || undefined,
    open: fields.get("open") ?? undefined,
  };
}

/** This browser has changed the world as somebody else, and would lose what that author owns. */
export function replacesAuthor(worldId: string, { player }: DesktopLink): boolean {
  const own = readStored(`player/${worldId}`);
  return !!player && !!own && own !== player;
}

/** Other worlds go on knowing this browser as before. */
export function takeIdentity(worldId: string, { player, name }: DesktopLink): void {
  if (!player) return;
  writeStored(`player/${worldId}`, player);
  if (name && !readStored("name")) writeStored("name", name);
}
