import { GraduationCap, Images, type LucideIcon, Paintbrush, Puzzle, Swords } from "lucide-preact";
import { Link } from "../common/link";

interface Props {
  mayCreate: boolean;
  hasGallery: boolean;
  /** Nothing until a world can be made. */
  onSandbox?: () => void;
}

/** All that there is to do here, side by side. */
export function WaysToPlay({ mayCreate, hasGallery, onSandbox }: Props) {
  return (
    <nav class="ways-to-play" aria-label="Ways to play">
      {mayCreate && (
        <button type="button" class="way" disabled={!onSandbox} onClick={onSandbox}>
          <Way icon={Paintbrush} name="Sandbox" about="Pick a scene, and paint freely" />
        </button>
      )}
      <Link href="/challenges" class="way">
        <Way icon={Puzzle} name="Challenges" about="Solve puzzles with a few cells" />
      </Link>
      <Link href="/match" class="way">
        <Way icon={Swords} name="Match" about="Outgrow the computer or a friend" />
      </Link>
      {hasGallery && (
        <Link href="/gallery" class="way" aria-label="Gallery">
          <Way icon={Images} name="Gallery" about="Play what others have made" />
        </Link>
      )}
      <Link href="/class" class="button quiet">
        <GraduationCap /> Join a class
      </Link>
    </nav>
  );
}

function Way({ icon: Icon, name, about }: { icon: LucideIcon; name: string; about: string }) {
  return (
    <>
      <Icon />
      <b>{name}</b> <span class="note">{about}</span>
    </>
  );
}
