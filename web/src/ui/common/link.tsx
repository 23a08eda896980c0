import type { ComponentChildren } from "preact";
import { underRoot } from "../../browser/root";
import { navigate } from "../../browser/route";

interface Props {
  href: string;
  class: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

/** A link within the app, followed without loading the page again. */
export function Link(props: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(props.href);
  };
  return <a {...props} href={underRoot(props.href)} onClick={follow} />;
}
