import type { HeldKeys } from "../browser/storage";
import { readStored, storedNames, watchStored, writeStored } from "../browser/storage";
import type { Keys, Role } from "../protocol/generated";

/** Every key among `held`, in the order in which they are tried. */
export function keysOf(held: HeldKeys): string[] {
  const { seat, host, spareHosts = [], untried, editor, guest = [], viewer } = held;
  return [seat, host, ...spareHosts, untried, editor, ...guest, viewer].filter(
    (key) => key !== undefined,
  );
}

/** The keys that this browser holds for one world. */
export class Keyring {
  constructor(readonly worldId: string) {}

  static all(): Keyring[] {
    const names = storedNames().filter((name) => name.startsWith("keys/"));
    return names.map((name) => new Keyring(name.slice("keys/".length)));
  }

  get held(): HeldKeys {
    return readStored(`keys/${this.worldId}`) ?? {};
  }

  /** The same, for a component or an effect that should follow it. */
  get watched(): HeldKeys {
    return watchStored(`keys/${this.worldId}`) ?? {};
  }

  /** The key to join with. */
  get best(): string | undefined {
    return keysOf(this.held)[0];
  }

  /** Takes the server's word for what the keys are. */
  keep(keys: Keys): void {
    const { host, hostLinkKept, seat, invitation } = this.held;
    const kept = host === keys.host ? hostLinkKept : undefined;
    writeStored(`keys/${this.worldId}`, { ...keys, hostLinkKept: kept, seat, invitation });
  }

  keepSeats(seats: Pick<HeldKeys, "seat" | "invitation">): void {
    this.change(seats);
  }

  discard(): void {
    writeStored(`keys/${this.worldId}`, undefined);
  }

  /** Adds a key from a link, and tells whether it will outlast the page. */
  add(key: string): boolean {
    const { host, editor, viewer, seat } = this.held;
    if (key === host) return this.change({ hostLinkKept: true });
    const isKnown = key === editor || key === viewer || key === seat;
    return this.change({ onlyWatches: undefined, ...(isKnown ? {} : { untried: key }) });
  }

  /** The server let `key` in. That is old news if the key has been replaced since. */
  confirm(key: string, role: Role): void {
    const { untried, guest = [], paints, onlyWatches } = this.held;
    // Whoever asked to watch has learnt nothing about the key.
    if (onlyWatches || (key !== untried && !guest.includes(key))) return;
    this.forget(key);
    const others = guest.filter((held) => held !== key);
    if (role === "host") this.change({ host: key, hostLinkKept: true });
    else if (role === "editor") this.change({ guest: [key, ...others], paints: true });
    else if (!paints) this.change({ guest: [key, ...others] });
    else if (key !== untried || others.length === 0)
      this.change({ guest: [...others, key], paints: undefined });
    // The better key stays first, but a reload must not turn this viewer into an editor.
    else this.change({ guest: [...others, key], onlyWatches: "viewer_link" });
  }

  /**
   * The server does not know `key`. In an open world, having no key makes an editor, so whoever
   * loses their last one only watches, unless it let them paint.
   */
  reject(key: string): void {
    const before = this.held;
    if (!keysOf(before).includes(key)) return;
    this.forget(key);
    if (this.best) return;
    const painted = key === before.host || key === before.editor || before.paints;
    const mayPaint = painted && key !== before.untried && !before.onlyWatches;
    this.change({ paints: undefined, onlyWatches: mayPaint ? undefined : "lost_link" });
  }

  forget(key: string): void {
    const { held } = this;
    if (!keysOf(held).includes(key)) return;
    const unlessIt = (other?: string) => (other === key ? undefined : other);
    const [host, ...spareHosts] = [held.host, ...(held.spareHosts ?? [])].filter(unlessIt);
    this.change({
      host,
      spareHosts: spareHosts.length > 0 ? (spareHosts as string[]) : undefined,
      hostLinkKept: host === held.host ? held.hostLinkKept : undefined,
      seat: unlessIt(held.seat),
      untried: unlessIt(held.untried),
      editor: unlessIt(held.editor),
      guest: held.guest?.filter(unlessIt),
      viewer: unlessIt(held.viewer),
    });
  }

  stopOnlyWatching(): void {
    this.change({ onlyWatches: undefined });
  }

  markHostLinkKept(): void {
    if (this.held.host) this.change({ hostLinkKept: true });
  }

  private change(changes: HeldKeys): boolean {
    return writeStored(`keys/${this.worldId}`, { ...this.held, ...changes });
  }
}
