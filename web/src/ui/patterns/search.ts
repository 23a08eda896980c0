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
