// Where a world's access or links undo what its host means to do, and what would mend that.

import type { Access, Person, Role } from "../protocol/generated";

export type Fix = { access: Access } | { renew: Role };

export interface Loophole {
  text: string;
  /** The text of the button that applies the fix. */
  action: string;
  fix: Fix;
}

function needsViewOnly(text: string): Loophole {
  const effect = "In a View only world, painting takes the editor link.";
  return { text: `${text} ${effect}`, action: "Make it View only", fix: { access: "watch" } };
}

function needsPrivate(text: string): Loophole {
  const effect = "A Private world sends out everyone who has no link.";
  return { text: `${text} ${effect}`, action: "Make it Private", fix: { access: "private" } };
}

export function linkLoophole(link: string, access: Access): Loophole | undefined {
  if (link !== "viewer" || access !== "open") return undefined;
  return needsViewOnly("This world is Open, so they can still paint by coming from the lobby.");
}

export function renewalLoophole(link: Role, access: Access): Loophole | undefined {
  if (link === "editor" && access === "open")
    return needsViewOnly("This stops nobody: the world is Open, so anyone can paint with no link.");
  if (link === "viewer" && (access === "open" || access === "watch"))
    return needsPrivate("This keeps nobody out: anyone can come in from the lobby.");
  return undefined;
}

/** A ban knows a browser, and not a person. These are the ways back in from another browser. */
export function banLoopholes(link: Person["link"], access: Access): Loophole[] {
  const loopholes: Loophole[] = [];
  if (access === "open")
    loopholes.push(needsViewOnly("This world is Open, so they can paint from another browser."));
  if (link === "editor" || (link === "viewer" && access === "private")) {
    loopholes.push({
      text: `They have the ${link} link, which works in any browser. If you renew it, the others who use it need the new one.`,
      action: `Renew the ${link} link`,
      fix: { renew: link },
    });
  }
  if (access === "watch")
    loopholes.push(needsPrivate("They can still watch and chat from another browser."));
  return loopholes;
}
