/** Whether each word of the query is in one of the texts, whatever its case and accents. */
export function matches(query: string, texts: (string | null)[]): boolean {
  const haystack = plain(texts.join(" "));
  return plain(query)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

function plain(text: string): string {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/** By name or by number. The species with exactly that number comes first. */
export function searchSpecies<Entry extends { label: string; number: number }>(
  query: string,
  entries: Entry[],
): Entry[] {
  const exact = entries.filter(({ number }) => String(number) === query.trim());
  return [...new Set([...exact, ...entries.filter(({ label }) => matches(query, [label]))])];
}
