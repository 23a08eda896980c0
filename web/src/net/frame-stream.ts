import { ACK_BYTES, ACK_FRAMES, type Frame, type Request } from "../protocol/generated";

/** Joins the pieces of frames, acknowledges them, and asks for a fresh start if one does not fit. */
export class FrameStream {
  private pieces: Frame[] = [];
  private awaitingReset = false;
  private suspended = false;
  private unacknowledged?: number;
  private bytes = 0;
  private frames = 0;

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
    this.frames += 1;
    if (this.frames >= ACK_FRAMES || this.bytes >= ACK_BYTES) this.acknowledge();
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
    if (this.suspended || this.unacknowledged === undefined) return;
    this.send({ type: "ack", frame: this.unacknowledged });
    this.unacknowledged = undefined;
    this.bytes = 0;
    this.frames = 0;
  }
}
