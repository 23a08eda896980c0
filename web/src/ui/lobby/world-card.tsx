import type { ComponentChildren } from "preact";
import { isOwnMove, standingOf } from "../../match/standing";
import { ACCESS, type WorldStatus } from "../../protocol/generated";
import { labelOf } from "../../protocol/unknown-values";
import { type RecentWorld, recentWorld } from "../../world/recent-worlds";
import { formatSize } from "../common/format";
import { Link } from "../common/link";
import { Thumbnail } from "../common/thumbnail";

const GAMES = [
  { value: "challenge", label: "Challenge" },
  { value: "match", label: "Match" },
];

/** A world that the server cannot show, and why. */
export type Unavailable = RecentWorld & { problem: string };

interface Props {
  world: WorldStatus | Unavailable;
  /** Controls that lie over the picture. */
  children?: ComponentChildren;
}

export function WorldCards({ worlds }: { worlds: WorldStatus[] }) {
  return (
    <ul class="worlds">
      {worlds.map((world) => (
        <WorldCard key={world.id} world={world} />
      ))}
    </ul>
  );
}

export function WorldCard({ world, children }: Props) {
  return (
    <li>
      <Link href={`/w/${world.id}`} class="card">
        <h3 dir="auto">{world.name}</h3>
        {"problem" in world ? (
          <p class="thumbnail warning">{world.problem}</p>
        ) : (
          <Details world={world} />
        )}
      </Link>
      {children}
    </li>
  );
}

function GameBadge({ world: { id, game, match, attempt } }: { world: WorldStatus }) {
  const own = recentWorld(id)?.team;
  const standing = match ? standingOf(match, own) : attempt?.phase === "won" && "Won";
  return (
    <p class={match && isOwnMove(match, own) ? "game-badge own-move" : "game-badge"}>
      {[labelOf(GAMES, game ?? ""), standing].filter(Boolean).join(" · ")}
    </p>
  );
}

function Details({ world }: { world: WorldStatus }) {
  const facts = [
    world.rules,
    formatSize(world, world.edges === "endless"),
    world.remix_of && "remix",
    world.heals && "heals",
    world.paused && !world.game && "paused",
    world.unlisted && world.access !== "private" && "unlisted",
    world.access !== "open" && !world.match && labelOf(ACCESS, world.access).toLowerCase(),
  ];
  return (
    <>
      <Thumbnail worldId={world.id} />
      {world.game && <GameBadge world={world} />}
      <p class="world-details">{facts.filter(Boolean).join(" · ")}</p>
      {world.description && (
        <p class="world-description" dir="auto">
          {world.description}
        </p>
      )}
      <p class={world.players > 0 ? "player-count busy" : "player-count"}>
        {world.players > 0 ? `${world.players} playing` : "Nobody here"}
      </p>
    </>
  );
}
