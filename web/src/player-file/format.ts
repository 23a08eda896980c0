// A player file carries what one browser remembers to another. `docs/together.md` gives the format.

export const FORMAT = "lifepool-player";
export const VERSION = 1;

/** Values by the names under which they are stored. */
export type Entries = Record<string, unknown>;

export interface PlayerFile {
  format: typeof FORMAT;
  version: number;
  /** The address at which it was made. */
  server?: string;
  stored: Entries;
}

/** Enough of a file to hold its `format`, which comes first. */
const HEAD_BYTES = 512;

export async function isPlayerFile(file: Blob): Promise<boolean> {
  return new RegExp(`"format":\\s*"${FORMAT}"`).test(await textOf(file.slice(0, HEAD_BYTES)));
}

/** Windows saves "Unicode" as UTF-16, with a mark at the start. */
export async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
