/** Nobody does this much in the moment that a read takes. */
const MOST_WAITING = 256;

type Task = (dropped: AbortSignal) => void | Promise<void>;

/**
 * Keeps the player's edits in the order in which they were made, while one of them waits for the
 * server. With nothing waiting, an edit runs at once.
 */
export class EditQueue {
  private waiting: Task[] = [];
  private running?: AbortController;

  constructor(private readonly onFull: () => void) {}

  add(task: Task): void {
    if (this.waiting.length >= MOST_WAITING) this.onFull();
    else this.waiting.push(task);
    this.advance();
  }

  /** For when an edit fails: those behind it counted on it. */
  drop(): void {
    this.waiting = [];
    this.running?.abort();
    this.running = undefined;
  }

  private advance(): void {
    while (!this.running && this.waiting.length > 0) {
      const running = new AbortController();
      const finish = () => {
        if (this.running === running) this.running = undefined;
      };
      this.running = running;
      let work: ReturnType<Task> | undefined;
      try {
        work = this.waiting.shift()?.(running.signal);
      } finally {
        if (!work) finish();
      }
      void work?.finally(() => {
        finish();
        this.advance();
      });
    }
  }
}
