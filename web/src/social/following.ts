import { batch, computed, signal } from "@preact/signals";
import type { Area, Event, PlayerId, Request } from "../protocol/generated";
import type { Roster } from "../world/roster";

/** Whose view this player has taken, if anybody's. */
export class Following {
  private readonly id = signal<PlayerId>();
  readonly leader = computed(() => this.roster.find(this.id.value));
  /** Where the leader looks, once that is known. */
  readonly view = signal<Area>();

  constructor(
    private readonly send: (request: Request) => void,
    private readonly roster: Roster,
  ) {}

  follow(player: PlayerId): void {
    this.send({ type: "follow", player });
    this.become(player);
  }

  stop(): void {
    if (this.id.peek() === undefined) return;
    this.send({ type: "follow", player: null });
    this.become(undefined);
  }

  receive(event: Event): void {
    if (event.type === "view" && event.player === this.id.value) this.view.value = event.at;
    else if (event.type === "players" && !this.leader.value) this.stop();
    // After a restart of the server, the same id may be somebody else's.
    else if (event.type === "welcome") this.become(undefined);
  }

  private become(player: PlayerId | undefined): void {
    batch(() => {
      this.id.value = player;
      this.view.value = undefined;
    });
  }
}
