import { ACK_BYTES, ACK_INTERVAL_MS, type Frame, type Request } from "../protocol/generated";

/** Joins the pieces of frames, acknowledges them, and asks for a fresh start if one does not fit. */
export class FrameStream {
  private pieces: Frame[] = [];
  private awaitingReset = false;
  private suspended = false;
  private unacknowledged?: number;
  private bytes = 0;
  private acknowledgedAt = Number.NEGATIVE_INFINITY;
  private timer?: ReturnType<typeof setTimeout>;

  /** `apply` throws if a piece does not fit. */
  constructor(
    private readonly send: (request: Request) => void,
    private readonly apply: (piece: Frame) => void,
  ) {}

  receive(piece: Frame, bytes: number): void {
    this.bytes += bytes;
    this.pieces.push(piece);
    if (piece.more) return;

    // Before decoding, because the server times acknowledgements to judge the link.
    this.unacknowledged = piece.number;
    const isLate = performance.now() - this.acknowledgedAt >= ACK_INTERVAL_MS;
    if (isLate || this.bytes >= ACK_BYTES) this.acknowledge();
    else this.timer ??= setTimeout(() => this.acknowledge(), ACK_INTERVAL_MS);
    for (const held of this.pieces.splice(0)) this.applyOrResync(held);
  }

  /** Without acknowledgements the server soon stops sending, and later resumes from keyframes. */
  suspend(suspended: boolean): void {
    this.suspended = suspended;
    this.acknowledge();
  }

  /** Forgets a connection that has ended. */
  restart(): void {
    this.pieces = [];
    this.unacknowledged = undefined;
  }

  private applyOrResync(piece: Frame): void {
    if (this.awaitingReset && !piece.reset) return;
    try {
      this.apply(piece);
      this.awaitingReset = false;
    } catch {
      this.awaitingReset = true;
      this.send({ type: "resync" });
    }
  }

  private acknowledge(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.suspended || this.unacknowledged === undefined) return;
    this.send({ type: "ack", frame: this.unacknowledged });
    this.unacknowledged = undefined;
    this.bytes = 0;
    this.acknowledgedAt = performance.now();
  }
}
