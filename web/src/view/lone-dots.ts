import { CHUNK_SIDE, type ChunkId, chunkArea, chunkAt, withinChunk } from "../protocol/chunks";
import {
  type Dot,
  EMPTY,
  lowestBit,
  PLANE_BYTES,
  type Planes,
  placeOfBit,
  speciesIn,
} from "../protocol/planes";
import type { Layer } from "./layers";

/** Dots are counted in square blocks of this side. */
const BLOCK = 16;
/** A dot is lone if its block and the eight around it have no more dots than this. */
const MOST_NEARBY = 3;

/** The dots in each block that has any. A crowded block lists only the first few. */
type Blocks = Map<number, Dot[]>;

const known = new WeakMap<Planes, Blocks>();

/** The dots of a chunk with hardly any others near them, however full the rest of it is. */
export function loneDots({ level, chunks }: Pick<Layer, "level" | "chunks">, id: ChunkId): Dot[] {
  const [corner, own] = [chunkArea(id), blocksOf(chunks.get(id))];
  const countAt = (x: number, y: number) => {
    const isInside = x === withinChunk(x) && y === withinChunk(y);
    const blocks = isInside
      ? own
      : blocksOf(
          chunks.get(chunkAt([corner.x + x * 2 ** level, corner.y + y * 2 ** level], level)),
        );
    return blocks.get(blockAt(x, y))?.length ?? 0;
  };
  const isLone = ({ x, y }: Dot) => {
    let count = 0;
    for (const down of [0, -BLOCK, BLOCK]) {
      for (const across of [0, -BLOCK, BLOCK]) {
        count += countAt(x + across, y + down);
        if (count > MOST_NEARBY) return false;
      }
    }
    return true;
  };
  return [...own.values()].filter(([first]) => first && isLone(first)).flat();
}

function blockAt(x: number, y: number): number {
  return Math.floor(withinChunk(y) / BLOCK) * CHUNK_SIDE + Math.floor(withinChunk(x) / BLOCK);
}

function blocksOf(planes = EMPTY): Blocks {
  const blocks = known.get(planes) ?? sortIntoBlocks(planes);
  known.set(planes, blocks);
  return blocks;
}

function sortIntoBlocks(planes: Planes): Blocks {
  const blocks: Blocks = new Map();
  for (let at = 0; at < PLANE_BYTES; at++) {
    let bits = 0;
    for (let byte = at; byte < planes.length; byte += PLANE_BYTES) bits |= planes[byte] ?? 0;
    if (bits === 0) continue;
    const { x, y } = placeOfBit(at * 8);
    const block = blocks.get(blockAt(x, y)) ?? [];
    if (block.length === 0) blocks.set(blockAt(x, y), block);
    for (; bits !== 0 && block.length <= MOST_NEARBY; bits &= bits - 1) {
      const column = x + lowestBit(bits);
      block.push({ x: column, y, species: speciesIn(planes, column, y) });
    }
  }
  return blocks;
}
