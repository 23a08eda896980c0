const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
const TIME_UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });

/** From seconds since 1970, in the way of the player's country. */
export function formatTime(seconds: number): string {
  return TIME.format(seconds * 1000);
}

export function formatClock(seconds: number): string {
  return CLOCK.format(seconds * 1000);
}

export function formatDay(seconds: number): string {
  return DAY.format(seconds * 1000);
}

const SHORT = { maximumSignificantDigits: 3, roundingMode: "trunc" } as const;

/** From a million on, only three digits, as in `1.23M` and `4.5e15`. */
export function formatShort(count: number): string {
  if (count < 1e6) return count.toLocaleString();
  if (count < 1e15) return count.toLocaleString(undefined, { ...SHORT, notation: "compact" });
  return count.toLocaleString(undefined, { ...SHORT, notation: "scientific" }).toLowerCase();
}

export function formatSize(world: { width: number; height: number }, isEndless?: boolean): string {
  return isEndless ? "endless" : `${world.width} × ${world.height}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** In the largest unit that fits. */
export function formatDuration(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, length]) => seconds >= length) ?? [];
  if (!length) return "under a minute";
  const count = Math.floor(seconds / length);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
