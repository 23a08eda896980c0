import { ChevronLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import "../../styles/class/pages.css";
import { Link } from "../common/link";
import { ThemeButton } from "../common/theme-button";

interface Props {
  back: { href: string; label: string };
  children: ComponentChildren;
}

/** What the pupil's and the teacher's pages have in common. */
export function ClassFrame({ back, children }: Props) {
  return (
    <main class="class-page">
      <nav>
        <Link href={back.href} class="button quiet">
          <ChevronLeft /> {back.label}
        </Link>
        <ThemeButton />
      </nav>
      {children}
    </main>
  );
}
