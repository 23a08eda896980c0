import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A TCP proxy between a page and the server, which a test can slow down, stall or cut. */
export class Cable {
  private readonly listener = createServer((page) => this.carry(page));
  private readonly pages = new Set<Socket>();
  private readonly muffled = new WeakSet<Socket>();
  private isCut = false;

  constructor(
    private readonly serverPort: number,
    private readonly roundTripMs = 0,
    /** Where the server sees the page come from. On Linux, all of 127.0.0.0/8 is this machine. */
    private readonly localAddress = "127.0.0.1",
  ) {}

  async plugIn(): Promise<void> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
  }

  /** The same address, reached through this cable if it is the server's. */
  route(url: string): string {
    const routed = new URL(url);
    if (Number(routed.port) !== this.serverPort) return url;
    routed.port = String((this.listener.address() as AddressInfo).port);
    return routed.href;
  }

  /** Holds back what the page sends. */
  stall(): void {
    for (const page of this.pages) page.pause();
  }

  /** Loses what the server sends, for the rest of the present connections. */
  muffle(): void {
    for (const page of this.pages) this.muffled.add(page);
  }

  cut(): void {
    this.isCut = true;
    for (const page of this.pages) page.destroy();
  }

  mend(): void {
    this.isCut = false;
    for (const page of this.pages) page.resume();
  }

  unplug(): void {
    this.cut();
    this.listener.close();
  }

  private carry(page: Socket): void {
    if (this.isCut) {
      page.destroy();
      return;
    }
    const server = connect({
      host: "127.0.0.1",
      port: this.serverPort,
      localAddress: this.localAddress,
    });
    const hangUp = () => {
      page.destroy();
      server.destroy();
      this.pages.delete(page);
    };
    // Timers of the same length run in the order in which they were set.
    const delayed = (act: () => void) =>
      this.roundTripMs > 0 ? setTimeout(act, this.roundTripMs / 2) : act();
    for (const end of [page, server]) end.on("error", hangUp).on("close", () => delayed(hangUp));
    page.on("data", (bytes) => delayed(() => server.write(bytes)));
    server.on("data", (bytes) => this.muffled.has(page) || delayed(() => page.write(bytes)));
    this.pages.add(page);
  }
}
