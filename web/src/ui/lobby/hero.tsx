import { CloudRain, Lock, Play } from "lucide-preact";
import { libraryPictureUrl } from "../../net/patterns";
import type { Lobby } from "../../protocol/generated";
import { mayCreateIn, ownWorld } from "../../world/own-worlds";
import { Link } from "../common/link";
import { Thumbnail } from "../common/thumbnail";
import { OwnWorldButton } from "../guide/own-world-button";

/** The lobby's first screen: what this is, something alive, and the way in. */
export function Hero({ lobby }: { lobby: Lobby | undefined }) {
  const shown = lobby?.worlds[0];
  return (
    <div class="hero">
      <div class="pitch">
        <h2>Paint a world, and watch it come alive</h2>
        <p>
          Lifepool is a sandbox of tiny cells that grow, spread and flood by a few simple rules.
          Play alone, or with anyone you send the link.
        </p>
      </div>
      <div class="hero-picture">
        {shown ? (
          <Link href={`/w/${shown.id}`} class="live-world">
            <Thumbnail key={shown.id} worldId={shown.id} />
            <span>
              Live now: <bdi>{shown.name}</bdi>
            </span>
          </Link>
        ) : (
          lobby && <img class="thumbnail" src={libraryPictureUrl("welcome")} alt="" />
        )}
      </div>
      <div class="ways-in">
        {mayCreateIn(lobby) ? <OwnWorlds lobby={lobby} /> : <PublicWorld world={shown} />}
      </div>
    </div>
  );
}

function OwnWorlds({ lobby }: { lobby: Lobby | undefined }) {
  const [world, garden] = [ownWorld("welcome"), ownWorld("garden")];
  return (
    <>
      {world ? (
        <WayTo world={world} verb="Continue in" />
      ) : (
        <OwnWorldButton kind="welcome" lobby={lobby} class="button primary big">
          <Play /> Start my own world
        </OwnWorldButton>
      )}
      {world && (
        <OwnWorldButton kind="welcome" lobby={lobby} class="button quiet">
          Start afresh
        </OwnWorldButton>
      )}
      {garden ? (
        <Link href={`/w/${garden.id}`} class="button quiet">
          <CloudRain /> <bdi>Back to {garden.name}</bdi>
        </Link>
      ) : (
        <OwnWorldButton kind="garden" lobby={lobby} class="button quiet">
          <CloudRain /> Or try falling sand
        </OwnWorldButton>
      )}
    </>
  );
}

function PublicWorld({ world }: { world?: { id: string; name: string } }) {
  return (
    <>
      {world && <WayTo world={world} verb="Play in" />}
      <p class="only-admins">
        <Lock /> Only admins can make worlds on this server.
      </p>
    </>
  );
}

function WayTo({ world, verb }: { world: { id: string; name: string }; verb: string }) {
  return (
    <Link href={`/w/${world.id}`} class="button primary big">
      <Play />
      <span>
        {verb} <bdi>{world.name}</bdi>
      </span>
    </Link>
  );
}
