import { signal } from "@preact/signals";
import type { ApiError } from "../net/api";
import { type Creation, MAX_GALLERY_PAGE } from "../protocol/generated";

/** How many creations one more page brings. It fills rows of two, three and four. */
export const PAGE_SIZE = 24;

export interface Page {
  creations: Creation[];
  next: string | null;
}

export type PageSource = (after: string | undefined, limit: number) => Promise<Page>;

/** The pages of one query that have been fetched so far. */
export class CreationList {
  /** Nothing until the first page has come. */
  readonly creations = signal<Creation[]>();
  readonly next = signal<string | null>(null);
  readonly failure = signal<ApiError>();
  readonly isLoading = signal(false);

  constructor(private readonly source: PageSource) {}

  /** Fetches as many as are shown again, so that coming back keeps one's place. */
  refresh(): Promise<void> {
    const shown = this.creations.peek()?.length ?? 0;
    const pages = Math.max(1, Math.ceil(shown / PAGE_SIZE));
    return this.load([], undefined, pages * PAGE_SIZE);
  }

  more(): Promise<void> {
    return this.load(this.creations.peek() ?? [], this.next.peek() ?? undefined, PAGE_SIZE);
  }

  private async load(kept: Creation[], after: string | undefined, count: number): Promise<void> {
    if (this.isLoading.peek()) return;
    this.isLoading.value = true;
    // A creation that has lost a like meanwhile may come on two pages.
    const all = new Map(kept.map((creation) => [creation.id, creation]));
    let next = after;
    try {
      for (let left = count; left > 0; left -= MAX_GALLERY_PAGE) {
        const page = await this.source(next, Math.min(left, MAX_GALLERY_PAGE));
        for (const creation of page.creations) all.set(creation.id, creation);
        next = page.next ?? undefined;
        if (!next) break;
      }
      this.creations.value = [...all.values()];
      this.next.value = next ?? null;
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = error as ApiError;
    }
    this.isLoading.value = false;
  }
}
