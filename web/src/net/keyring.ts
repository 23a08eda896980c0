import { recall, remember } from "../browser/storage";
import type { Access, Keys, Role } from "../protocol/generated";

/** The keys that this browser holds for one world. */
export class Keyring {
  constructor(private readonly worldId: string) {}

  /** The key to join with. */
  get best(): string | undefined {
    const { host, untried, editor, viewer } = this.keys;
    return host ?? untried ?? editor ?? viewer;
  }

  keep(keys: Keys): void {
    this.keys = keys;
  }

  discard(): void {
    this.keys = {};
  }

  /** Adds a key from a link. Only the server can tell which role it gives. */
  add(key: string): void {
    if (!Object.values(this.keys).includes(key)) this.keys = { ...this.keys, untried: key };
  }

  confirm(key: string, role: Role): void {
    this.forget(key);
    this.keys = { ...this.keys, [role]: key };
  }

  forget(key: string): void {
    this.keys = Object.fromEntries(Object.entries(this.keys).filter(([, held]) => held !== key));
  }

  /** The link that gives a friend the most, short of making them host. */
  invitation(access: Access): { path: string; canEdit: boolean } {
    const path = `/w/${this.worldId}`;
    if (access === "open") return { path, canEdit: true };
    const { editor, viewer } = this.keys;
    const key = editor ?? viewer;
    return { path: key ? `${path}#key=${key}` : path, canEdit: editor !== undefined };
  }

  private get keys() {
    return recall(`keys/${this.worldId}`) ?? {};
  }

  private set keys(keys) {
    remember(`keys/${this.worldId}`, keys);
  }
}
