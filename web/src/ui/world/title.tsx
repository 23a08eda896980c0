import { ChevronLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { socialCommands } from "../../commands/social";
import type { Editor } from "../../editor/editor";
import { isOwnWorld } from "../../world/own-worlds";
import { CommandButton } from "../common/command-button";
import { Link } from "../common/link";
import { Tooltip } from "../common/tooltip";
import { HealingBadge } from "./healing-badge";
import { SaveIndicator } from "./save-indicator";

export function Title({ editor }: { editor: Editor }) {
  const { session } = editor;
  const world = session.world.value;
  // The panel of a game or an assignment says what it is about.
  const description = world?.game || world?.class ? undefined : world?.description;
  const back = session.game.challenge.value?.id
    ? { href: "/challenges", label: "All challenges" }
    : { href: "/", label: "All worlds" };
  const subtitle = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const { scrollWidth = 0, clientWidth = 0 } = subtitle.current ?? {};
    const isCut = subtitle.current && (clientWidth === 0 || scrollWidth > clientWidth);
    // In a world made with one click, the first prompt is introduction enough.
    if (isCut && !isOwnWorld(session.worldId)) editor.introduction.value = "due";
  }, []);
  return (
    <header class="bar title">
      <Link href={back.href} class="icon-button" aria-label={back.label}>
        <ChevronLeft />
        <Tooltip text={back.label} />
      </Link>
      <div class="title-words">
        <h1>
          <bdi>{world?.name}</bdi>
        </h1>
        {description && (
          <p ref={subtitle} dir="auto">
            {description}
          </p>
        )}
        <CommandButton command={socialCommands(editor).about} class="about" />
      </div>
      <HealingBadge session={session} />
      <SaveIndicator session={session} />
    </header>
  );
}
