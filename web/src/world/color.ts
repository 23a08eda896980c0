export type Rgb = [red: number, green: number, blue: number];

export function parseColor(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

export function formatColor(rgb: Iterable<number>): string {
  return `#${Array.from(rgb, (channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Whether black stands out more on it than white does. */
export function isLight([red, green, blue]: Rgb): boolean {
  return 0.21 * red ** 2 + 0.72 * green ** 2 + 0.07 * blue ** 2 > 120 ** 2;
}
