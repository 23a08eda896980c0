/** A number of generations as somebody typed it. */
export interface TypedGenerations {
  amount: number;
  /** It began with a sign. */
  isRelative: boolean;
}

/** Reads `1000`, `1,000`, `1.000`, `1 000`, `1e3`, `10^12`, `2^30`, `+50` and `-50`. */
export function parseGenerations(text: string): TypedGenerations | undefined {
  const [, sign, digits = ""] = /^([+\-−])?\s*(.*)$/.exec(text.trim()) ?? [];
  const size = sizeOf(digits);
  if (!Number.isInteger(size) && size !== Infinity) return undefined;
  return { amount: sign && sign !== "+" ? 0 - size : size, isRelative: sign !== undefined };
}

/** One that is too large to be exact is still a number, so that it can be refused as too far. */
function sizeOf(digits: string): number {
  if (/^\d{1,3}([,.'’_\s]\d{3})+$/.test(digits)) return Number(digits.replace(/\D/g, ""));
  const [, base, power] = /^(\d+)\s*(?:\^|\*\*)\s*(\d{1,3})$/.exec(digits) ?? [];
  // A browser's own powers of numbers may be off by one.
  if (base && power) return Number(BigInt(base) ** BigInt(power));
  return /^\d+((\.\d+)?e\+?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
}

export function withSign(amount: number): string {
  return amount === 0 ? "0" : `${amount < 0 ? "−" : "+"}${Math.abs(amount).toLocaleString()}`;
}
