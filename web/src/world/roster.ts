import { signal } from "@preact/signals";
import type { Cursor, PersonId, Player } from "../protocol/generated";

/** Who is in the world. */
export class Roster {
  readonly you = signal<Player>();
  /** Names this player across visits, as a save names its maker. */
  readonly person = signal<PersonId | null>();
  readonly count = signal(0);
  /** In a crowd, only some of them. */
  readonly players = signal<Player[]>([]);
  readonly cursors = signal<Cursor[]>([]);

  update(count: number, players: Player[]): void {
    this.count.value = count;
    this.players.value = players;
  }

  find(id: number | null | undefined): Player | undefined {
    return this.players.value.find((player) => player.id === id);
  }

  isYou(id: number | null): boolean {
    return id === this.you.value?.id;
  }
}
