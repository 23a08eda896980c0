import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  /** What can be done about it. */
  children?: ComponentChildren;
}

/** Stands in for content that is missing, and says why. */
export function Message({ icon: Icon, title, text, children }: Props) {
  return (
    <section class="message">
      <Icon />
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </section>
  );
}
