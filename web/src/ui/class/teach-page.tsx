export function TeachPage(_: { code: string }) {
  return null;
}
