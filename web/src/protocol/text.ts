/** The server refuses control characters in names and in the chat. */
export function oneLine(typed: string): string {
  return typed.replace(/\p{Control}/gu, " ").trim();
}

/** The server also refuses a name of nothing but spaces, fillers and other unseen characters. */
export function isVisible(name: string): boolean {
  return /[^\p{White_Space}\p{Control}\p{Default_Ignorable_Code_Point}\u2800]/u.test(name);
}

export function cellsInWords(count: number): string {
  return count === 1 ? "1 cell" : `${count.toLocaleString()} cells`;
}
