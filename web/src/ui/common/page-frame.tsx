import { ChevronLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Link } from "./link";
import { ThemeButton } from "./theme-button";

export interface FrameProps {
  back: { href: string; label: string };
  children: ComponentChildren;
}

/** A page with the way back and the choice of theme at its top. */
export function PageFrame({ back, children, class: look }: FrameProps & { class: string }) {
  return (
    <main class={look}>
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
