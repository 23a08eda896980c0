/** A number of generations as somebody typed it. */
export interface TypedGenerations {
  amount: number;
  /** It began with a sign. */
  isRelative: boolean;
}

/** Reads `1000`, `1,000`, `1.000`, `1 000`, `1e3`, `+50` and `-50`. */
export function parseGenerations(text: string): TypedGenerations | undefined {
  const [, sign, digits = ""] = /^([+\-−])?\s*(.*)$/.exec(text.trim()) ?? [];
  const isGrouped = /^\d{1,3}([,.'’_\s]\d{3})+$/.test(digits);
  if (!isGrouped && !/^\d+((\.\d+)?e\+?\d+)?$/i.test(digits)) return undefined;
  const size = Number(isGrouped ? digits.replace(/\D/g, "") : digits);
  if (!Number.isSafeInteger(size)) return undefined;
  return { amount: sign && sign !== "+" ? 0 - size : size, isRelative: sign !== undefined };
}

export function withSign(amount: number): string {
  return amount === 0 ? "0" : `${amount < 0 ? "−" : "+"}${Math.abs(amount).toLocaleString()}`;
}
