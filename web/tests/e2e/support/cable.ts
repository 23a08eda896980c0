import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A TCP proxy between a page and the server, which a test can stall or cut. */
export class Cable {
  private readonly listener = createServer((page) => this.carry(page));
  private readonly pages = new Set<Socket>();
  private readonly muffled = new WeakSet<Socket>();
  private isCut = false;

  constructor(private readonly serverPort: number) {}

  async plugIn(): Promise<void> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
  }

  /** The same address, reached through this cable. */
  route(url: string): string {
    const routed = new URL(url);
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
    const server = connect(this.serverPort, "127.0.0.1");
    const hangUp = () => {
      page.destroy();
      server.destroy();
      this.pages.delete(page);
    };
    for (const end of [page, server]) end.on("error", hangUp).on("close", hangUp);
    page.on("data", (bytes) => server.write(bytes));
    server.on("data", (bytes) => this.muffled.has(page) || page.write(bytes));
    this.pages.add(page);
  }
}
