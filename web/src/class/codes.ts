/** A code as the server writes it, from what somebody has typed. */
export function plainCode(typed: string): string {
  return typed.replace(/[^\p{Letter}\p{Number}]/gu, "").toUpperCase();
}

/** In groups of three, which are easier to copy from a board. */
export function groupedCode(code: string): string {
  return plainCode(code).replace(/(.{3})(?=.)/gu, "$1-");
}

export function joinPath(code: string): string {
  return `/class/${encodeURIComponent(groupedCode(code))}`;
}

export function teachPath(code: string): string {
  return `/teach/${encodeURIComponent(groupedCode(code))}`;
}
