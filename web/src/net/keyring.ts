import type { HeldKeys } from "../browser/storage";
import { readStored, writeStored } from "../browser/storage";
import type { Keys, Role } from "../protocol/generated";

/** The keys that this browser holds for one world. */
export class Keyring {
  constructor(private readonly worldId: string) {}

  get held(): HeldKeys {
    return readStored(`keys/${this.worldId}`) ?? {};
  }

  private set held(keys: HeldKeys) {
    writeStored(`keys/${this.worldId}`, keys);
  }

  /** The key to join with. */
  get best(): string | undefined {
    const { host, untried, editor, guest, viewer } = this.held;
    return host ?? untried ?? editor ?? guest?.[0] ?? viewer;
  }

  keep(keys: Keys): void {
    this.held = keys;
  }

  discard(): void {
    this.held = {};
  }

  /** Adds a key from a link. */
  add(key: string): void {
    const { host, editor, viewer } = this.held;
    if (![host, editor, viewer].includes(key)) this.held = { ...this.held, untried: key };
  }

  /** The server let `key` in. That is old news if the key has been replaced since. */
  confirm(key: string, role: Role): void {
    const { untried, guest = [] } = this.held;
    if (key !== untried && !guest.includes(key)) return;
    this.forget(key);
    const others = guest.filter((held) => held !== key);
    if (role === "host") this.held = { ...this.held, host: key };
    else
      this.held = { ...this.held, guest: role === "editor" ? [key, ...others] : [...others, key] };
  }

  forget(key: string): void {
    const { guest, ...single } = this.held;
    const kept = Object.entries(single).filter(([, held]) => held !== key);
    this.held = { ...Object.fromEntries(kept), guest: guest?.filter((held) => held !== key) };
  }
}
