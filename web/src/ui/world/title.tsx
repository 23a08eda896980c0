import { ChevronLeft } from "lucide-preact";
import type { WorldInfo } from "../../protocol/generated";
import { Link } from "../common/link";
import { Tooltip } from "../common/tooltip";

export function Title({ world }: { world: WorldInfo }) {
  return (
    <header class="bar title">
      <Link href="/" class="icon-button" aria-label="All worlds">
        <ChevronLeft />
        <Tooltip text="All worlds" />
      </Link>
      <h1>{world.name}</h1>
    </header>
  );
}
