// Raw deflate (RFC 1951). A frame is dozens of short streams, for each of which libraries allocate
// and fill large tables, and `DecompressionStream` is asynchronous. This allocates nothing.

import { HuffmanCode, LENGTH_MASK, SYMBOL_SHIFT } from "./huffman";

const [STORED, FIXED, DYNAMIC] = [0, 1, 2];
const END_OF_BLOCK = 256;
const LONGEST_COPY = { symbol: 285, length: 258 };
const LENGTH_CODE_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED_LITERALS = new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280);
const FIXED_DISTANCES = new Uint8Array(30).fill(5);

export class Inflater {
  private readonly input: Uint8Array;
  private readonly words: DataView;
  private readonly output: Uint8Array;
  private readonly literals = new HuffmanCode();
  private readonly distances = new HuffmanCode();
  private readonly codeLengths = new Uint8Array(FIXED_LITERALS.length + 32);
  private readBits = 0;
  private written = 0;

  /** `mostBytes` bounds what the data inflates to. */
  constructor(mostBytes: number) {
    // Deflate can also make data longer, and its last bits are read as part of a whole word.
    this.input = new Uint8Array(2 * mostBytes);
    this.words = new DataView(this.input.buffer);
    this.output = new Uint8Array(mostBytes);
  }

  /** The result is good until the next call. Throws if the data is damaged or too long. */
  inflate(data: Uint8Array): Uint8Array {
    this.input.set(data);
    this.readBits = 0;
    this.written = 0;
    for (let isLast = false; !isLast; ) {
      isLast = this.take(1) === 1;
      this.readBlock(this.take(2));
      if (this.readBits > data.length * 8 || this.written > this.output.length) {
        throw new Error("the data has the wrong length");
      }
    }
    return this.output.subarray(0, this.written);
  }

  private readBlock(kind: number): void {
    if (kind === STORED) {
      this.readStored();
      return;
    }
    if (kind === FIXED) this.defineCodes(FIXED_LITERALS, FIXED_DISTANCES);
    else if (kind === DYNAMIC) this.readCodes();
    else throw new Error("the data has an unknown block");
    for (let symbol = this.readLiterals(); symbol !== END_OF_BLOCK; symbol = this.readLiterals()) {
      this.readCopy(symbol);
    }
  }

  private readStored(): void {
    const header = Math.ceil(this.readBits / 8);
    const length = this.words.getUint16(header, true);
    const start = header + 4;
    this.output.set(this.input.subarray(start, start + length), this.written);
    this.written += length;
    this.readBits = (start + length) * 8;
  }

  private defineCodes(literals: Uint8Array, distances: Uint8Array): void {
    this.literals.define(literals);
    this.distances.define(distances);
  }

  /** The lengths of a block's two codes are themselves in a code, with runs. */
  private readCodes(): void {
    const { codeLengths: lengths, distances: lengthCode } = this;
    const literals = this.take(5) + 257;
    const total = literals + this.take(5) + 1;
    const given = this.take(4) + 4;
    LENGTH_CODE_ORDER.forEach((symbol, at) => {
      lengths[symbol] = at < given ? this.take(3) : 0;
    });
    lengthCode.define(lengths.subarray(0, LENGTH_CODE_ORDER.length));
    for (let at = 0; at < total; ) {
      const symbol = this.read(lengthCode);
      if (symbol < 16) {
        lengths[at++] = symbol;
        continue;
      }
      const repeated = symbol === 16 ? (lengths[at - 1] ?? 0) : 0;
      const end = at + (symbol === 18 ? 11 + this.take(7) : 3 + this.take(symbol - 14));
      while (at < end) lengths[at++] = repeated;
    }
    this.defineCodes(lengths.subarray(0, literals), lengths.subarray(literals, total));
  }

  /** Returns the first symbol that is no literal. Most of the time goes here, hence the locals. */
  private readLiterals(): number {
    const { words, literals, output } = this;
    let { readBits, written } = this;
    for (;;) {
      const match = literals.match(words.getInt32(readBits >> 3, true) >> (readBits & 7));
      const symbol = match >> SYMBOL_SHIFT;
      readBits += match & LENGTH_MASK;
      if (symbol >= END_OF_BLOCK) {
        this.readBits = readBits;
        this.written = written;
        return symbol;
      }
      output[written++] = symbol;
    }
  }

  private readCopy(symbol: number): void {
    const { output } = this;
    const isLongest = symbol === LONGEST_COPY.symbol;
    const length = isLongest ? LONGEST_COPY.length : 3 + this.widen(symbol - END_OF_BLOCK - 1, 2);
    const distance = 1 + this.widen(this.read(this.distances), 1);
    const end = this.written + length;
    if (distance > this.written) throw new Error("the data refers to before its start");
    if (end > output.length) throw new Error("the data has the wrong length");
    for (let at = this.written; at < end; at++) output[at] = output[at - distance] ?? 0;
    this.written = end;
  }

  /** Lengths and distances are like floats: a code has the exponent and the highest `bits`. */
  private widen(code: number, bits: number): number {
    const extra = (code >> bits) - 1;
    return extra <= 0 ? code : ((code - (extra << bits)) << extra) + this.take(extra);
  }

  private read(code: HuffmanCode): number {
    const match = code.match(this.peek());
    this.readBits += match & LENGTH_MASK;
    return match >> SYMBOL_SHIFT;
  }

  private take(bits: number): number {
    const value = this.peek() & ((1 << bits) - 1);
    this.readBits += bits;
    return value;
  }

  /** At least the next 25 bits. */
  private peek(): number {
    return this.words.getInt32(this.readBits >> 3, true) >> (this.readBits & 7);
  }
}
