/** The server refuses control characters in names and in the chat. */
export function oneLine(typed: string): string {
  return typed.replace(/\p{Control}/gu, " ").trim();
}
