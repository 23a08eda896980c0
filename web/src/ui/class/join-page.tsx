export function JoinPage(_: { code?: string }) {
  return null;
}
