const FIRST_MS = 500;
const LONGEST_MS = 10_000;

/** The wait before a retry. It is random, so that a restarted server is not met by all at once. */
export function retryDelay(failures: number, random = Math.random()): number {
  const ceiling = Math.min(FIRST_MS * 2 ** failures, LONGEST_MS);
  return (ceiling * (1 + random)) / 2;
}
