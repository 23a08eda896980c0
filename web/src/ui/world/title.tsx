import { ChevronLeft } from "lucide-preact";
import type { Session } from "../../world/session";
import { Link } from "../common/link";
import { Tooltip } from "../common/tooltip";
import { HealingBadge } from "./healing-badge";
import { SaveIndicator } from "./save-indicator";

export function Title({ session }: { session: Session }) {
  return (
    <header class="bar title">
      <Link href="/" class="icon-button" aria-label="All worlds">
        <ChevronLeft />
        <Tooltip text="All worlds" />
      </Link>
      <h1>
        <bdi>{session.world.value?.name}</bdi>
      </h1>
      <HealingBadge session={session} />
      <SaveIndicator session={session} />
    </header>
  );
}
