import { encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import {
  type Event,
  type Figure,
  type Ghost,
  MAX_FIGURES,
  MAX_REQUEST_BYTES,
  type Request,
} from "../protocol/generated";

/** Room for the fields around the figures. */
const ENVELOPE_BYTES = 256;

/** A larger request would cost the connection. */
export function fitsInRequest(figures: Figure[]): boolean {
  if (figures.length > MAX_FIGURES) return false;
  return encode(figures, { ignoreUndefined: true }).length + ENVELOPE_BYTES <= MAX_REQUEST_BYTES;
}

/** Asks the server what figures look like. However fast they change, one request is out at a time. */
export class Previewer {
  readonly ghost = signal<Ghost>();

  /** The figures that the last answer was about. */
  private readonly answered = signal<Figure[]>([]);
  private wanted: Figure[] = [];
  private lastId = 0;
  private asked?: { id: number; figures: Figure[] };

  constructor(private readonly send: (request: Request) => void) {}

  show(figures: Figure[]): void {
    if (JSON.stringify(figures) === JSON.stringify(this.wanted)) return;
    this.wanted = figures;
    if (figures.length === 0) {
      this.answered.value = figures;
      this.ghost.value = undefined;
    }
    this.ask();
  }

  /** Whether the ghost is that of exactly these figures. */
  hasAnswered(figures: Figure[]): boolean {
    return JSON.stringify(figures) === JSON.stringify(this.answered.value);
  }

  /** A flood fill depends on the cells, so its ghost goes stale. */
  refreshFills(): void {
    if (this.wanted.some(({ type }) => type === "fill")) this.ask();
  }

  receive(event: Event): void {
    if (event.type === "welcome") {
      this.asked = undefined;
      this.ask();
    } else if (event.type === "preview" && event.id === this.asked?.id) {
      const isLatest = this.asked.figures === this.wanted;
      if (this.wanted.length > 0) {
        this.ghost.value = event.ghost ?? undefined;
        this.answered.value = this.asked.figures;
      }
      this.asked = undefined;
      if (!isLatest) this.ask();
    }
  }

  private ask(): void {
    if (this.asked || this.wanted.length === 0 || !fitsInRequest(this.wanted)) return;
    this.asked = { id: ++this.lastId, figures: this.wanted };
    this.send({ type: "preview", ...this.asked });
  }
}
