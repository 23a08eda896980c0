const LONGEST_CODE = 15;
/** Codes up to this long take one look-up. A larger table costs more to fill than it saves. */
const TABLE_BITS = 10;
const TABLE_SIZE = 1 << TABLE_BITS;
const MOST_SYMBOLS = 288;

/** A match has its symbol above these bits, and the length of its code in them. */
export const SYMBOL_SHIFT = 4;
export const LENGTH_MASK = (1 << SYMBOL_SHIFT) - 1;

/** Codes are sent from their highest bit, but read from the lowest. */
const REVERSED = new Uint16Array(TABLE_SIZE);
for (let code = 1; code < TABLE_SIZE; code++) {
  REVERSED[code] = ((REVERSED[code >> 1] ?? 0) >> 1) | ((code & 1) << (TABLE_BITS - 1));
}

/** A canonical Huffman code, as deflate has them. */
export class HuffmanCode {
  private readonly table = new Uint16Array(TABLE_SIZE);
  /** How many codes have each length. */
  private readonly counts = new Uint16Array(LONGEST_CODE + 1);
  /** The symbols in the order of their codes. */
  private readonly symbols = new Uint16Array(MOST_SYMBOLS);
  private readonly nextPlaces = new Uint16Array(LONGEST_CODE + 1);
  private readonly nextCodes = new Uint16Array(LONGEST_CODE + 1);

  /** Becomes the code in which each symbol has this many bits, or none if it is not used. */
  define(lengths: Uint8Array): void {
    const { table, counts, symbols, nextPlaces, nextCodes } = this;
    table.fill(0);
    counts.fill(0);
    for (let symbol = 0; symbol < lengths.length; symbol++) {
      const length = lengths[symbol] ?? 0;
      counts[length] = (counts[length] ?? 0) + 1;
    }
    for (let length = 1, place = 0, code = 0; length <= LONGEST_CODE; length++) {
      nextPlaces[length] = place;
      nextCodes[length] = code;
      place += counts[length] ?? 0;
      code = (code + (counts[length] ?? 0)) << 1;
    }
    for (let symbol = 0; symbol < lengths.length; symbol++) {
      const length = lengths[symbol] ?? 0;
      if (length === 0) continue;
      const place = nextPlaces[length] ?? 0;
      const code = nextCodes[length] ?? 0;
      nextPlaces[length] = place + 1;
      nextCodes[length] = code + 1;
      symbols[place] = symbol;
      if (length > TABLE_BITS) continue;
      const first = REVERSED[code << (TABLE_BITS - length)] ?? 0;
      const match = (symbol << SYMBOL_SHIFT) | length;
      for (let at = first; at < TABLE_SIZE; at += 1 << length) table[at] = match;
    }
  }

  /** The code that `bits` begin with. Throws if there is none. */
  match(bits: number): number {
    return this.table[bits & (TABLE_SIZE - 1)] || this.matchLong(bits);
  }

  private matchLong(bits: number): number {
    for (let length = 1, rank = 0, place = 0; length <= LONGEST_CODE; length++) {
      const count = this.counts[length] ?? 0;
      rank = (rank << 1) | ((bits >> (length - 1)) & 1);
      if (rank < count) return ((this.symbols[place + rank] ?? 0) << SYMBOL_SHIFT) | length;
      rank -= count;
      place += count;
    }
    throw new Error("the data has an unknown code");
  }
}
