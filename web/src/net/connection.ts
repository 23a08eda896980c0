import { decode, encode } from "@msgpack/msgpack";
import {
  type Event,
  type Hello,
  PING_INTERVAL_MS,
  type Request,
  SILENCE_LIMIT_MS,
} from "../protocol/generated";
import { Backoff } from "./backoff";

interface Listener {
  /** Asked at each attempt, as the name or the key may have changed. */
  hello(): Hello;
  receive(event: Event, bytes: number): void;
  /** The socket is gone, and another will be tried. */
  lost(): void;
}

/** A WebSocket that notices silence, and connects again until it is closed. */
export class Connection {
  private socket?: WebSocket;
  private readonly backoff = new Backoff();
  /** Counted rather than timed, because a hidden tab's timers hardly run. */
  private unansweredPings = 0;
  /** For how many seconds the server asked to be left alone when it closed this socket. */
  private retryAfter = 0;
  private welcomedAt?: number;
  private heardAt = 0;
  private pingTimer?: number;
  private retryTimer?: number;

  constructor(
    private readonly url: string,
    private readonly listener: Listener,
  ) {}

  /** Connects now, in place of any earlier socket or planned retry. */
  open(): void {
    this.close();
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send({ type: "hello", ...this.listener.hello() });
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.unansweredPings = 0;
    this.retryAfter = 0;
    this.welcomedAt = undefined;
    this.heardAt = performance.now();
    this.pingIfQuiet();
  }

  /** Does nothing while there is no open socket. */
  send(request: Request): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(encode(request, { ignoreUndefined: true }));
  }

  close(): void {
    clearTimeout(this.pingTimer);
    clearTimeout(this.retryTimer);
    if (!this.socket) return;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private receive(data: ArrayBuffer): void {
    const event = decode(data) as Event;
    this.unansweredPings = 0;
    this.heardAt = performance.now();
    if (event.type === "welcome") this.welcomedAt = this.heardAt;
    if (event.type === "closing") this.retryAfter = event.refusal.retry_after ?? 0;
    this.listener.receive(event, data.byteLength);
  }

  private pingIfQuiet(): void {
    const dueInMs = this.heardAt + PING_INTERVAL_MS - performance.now();
    const waitMs = dueInMs > 0 ? Math.ceil(dueInMs) : PING_INTERVAL_MS;
    this.pingTimer = window.setTimeout(() => this.pingIfQuiet(), waitMs);
    if (dueInMs > 0) return;
    if (this.unansweredPings++ * PING_INTERVAL_MS >= SILENCE_LIMIT_MS) this.retry();
    else this.send({ type: "ping" });
  }

  private retry(): void {
    this.close();
    const uptime = this.welcomedAt === undefined ? 0 : performance.now() - this.welcomedAt;
    const delay = this.backoff.delay(uptime, this.retryAfter);
    this.retryTimer = window.setTimeout(() => this.open(), delay);
    this.listener.lost();
  }
}
