import { readStored, writeStored } from "./storage";

/** Beyond this many worlds, the work that has lain longest goes. */
const MOST_WORLDS = 16;

/** Unfinished work in one world, which this browser keeps through a reload. */
export class KeptWork<Work> {
  /** A tab with nothing to keep must not remove what another tab keeps. */
  private isOwn = false;

  constructor(
    private readonly kind: "drafts" | "rule-drafts" | "challenge-drafts",
    private readonly worldId: string,
  ) {}

  load(): Work | undefined {
    const kept = readStored(this.kind)?.find(({ world }) => world === this.worldId);
    this.isOwn = kept !== undefined;
    return kept?.work as Work | undefined;
  }

  /** With no work, what was kept is removed. */
  save(work: Work | undefined): void {
    if (!work && !this.isOwn) return;
    this.isOwn = work !== undefined;
    const others = readStored(this.kind)?.filter(({ world }) => world !== this.worldId) ?? [];
    const all = work ? [{ world: this.worldId, work }, ...others] : others;
    writeStored(this.kind, all.slice(0, MOST_WORLDS));
  }
}
