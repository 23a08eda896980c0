import { overlap } from "./area";
import type { Area, Credit, PlacedCredit } from "./generated";

/** The lines that go before the RLE of a copy of `area`, as the server's exports have them. */
export function creditLines(placed: PlacedCredit[], area: Area): string {
  const credits = placed.filter((it) => overlap(it.area, area)).map(({ credit }) => credit);
  const { name, author, comments } =
    credits.length === 1 && credits[0] ? credits[0] : merged(credits);
  const lines = [
    name && `#N ${name}`,
    author && `#O ${author}`,
    ...comments.map((it) => `#C ${it}`),
  ];
  return lines.map((line) => (line ? `${line}\n` : "")).join("");
}

function merged(credits: Credit[]): Credit {
  const all: string[] = [];
  for (const { name, author, comments } of credits) {
    const heading = `Includes ${name ?? "a pattern"}${author ? `, by ${author}` : ""}`;
    const lines = name || author ? [heading, ...comments] : comments;
    all.push(...lines.filter((line) => !all.includes(line)));
  }
  return { name: null, author: null, comments: all };
}
