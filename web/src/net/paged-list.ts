import { batch, signal } from "@preact/signals";
import { MAX_GALLERY_PAGE } from "../protocol/generated";
import type { ApiError } from "./api";

/** How many items one more page brings. It fills rows of two, three and four. */
export const PAGE_SIZE = 24;
/** No list of the server's has a lower limit. */
const LARGEST_PAGE = MAX_GALLERY_PAGE;

export type PageSource<Item> = (
  after: string | undefined,
  limit: number,
) => Promise<{ items: Item[]; next?: string | null }>;

/** The pages of one query that have been fetched so far. */
export class PagedList<Item extends { id: string }> {
  /** Nothing until the first page has come. */
  readonly items = signal<Item[]>();
  readonly next = signal<string>();
  readonly failure = signal<ApiError>();
  readonly isGrowing = signal(false);
  private refreshing?: Promise<void>;
  private growing?: Promise<void>;

  constructor(private readonly source: PageSource<Item>) {}

  /** Fetches as many as are shown again, so that the reader keeps their place. */
  refresh(): Promise<void> {
    if (this.growing) return this.growing;
    const pages = Math.max(1, Math.ceil((this.items.peek()?.length ?? 0) / PAGE_SIZE));
    this.refreshing ??= this.load([], undefined, pages * PAGE_SIZE).then(() => {
      this.refreshing = undefined;
    });
    return this.refreshing;
  }

  more(): Promise<void> {
    const grow = async () => {
      this.isGrowing.value = true;
      await this.refreshing;
      const [items, next] = [this.items.peek(), this.next.peek()];
      if (next || !items) await this.load(items ?? [], next, PAGE_SIZE);
      this.isGrowing.value = false;
      this.growing = undefined;
    };
    this.growing ??= grow();
    return this.growing;
  }

  private async load(kept: Item[], after: string | undefined, count: number): Promise<void> {
    // An item whose place in the order has changed meanwhile may come on two pages.
    const all = new Map(kept.map((item) => [item.id, item]));
    let next = after;
    try {
      for (let left = count; left > 0; left -= LARGEST_PAGE) {
        const page = await this.source(next, Math.min(left, LARGEST_PAGE));
        for (const item of page.items) all.set(item.id, item);
        next = page.next ?? undefined;
        if (!next) break;
      }
      batch(() => {
        this.items.value = [...all.values()];
        this.next.value = next;
        this.failure.value = undefined;
      });
    } catch (error) {
      this.failure.value = error as ApiError;
    }
  }
}
