import { readFileSync } from "node:fs";

/** The cases of one of the test vectors, which the Rust client's tests read too. */
export function cases<Case>(file: string): ({ name: string } & Case)[] {
  const url = new URL(`../../../protocol/tests/vectors/${file}.json`, import.meta.url);
  return JSON.parse(readFileSync(url, "utf8")).cases;
}
