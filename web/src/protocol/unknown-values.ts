// A newer server may send edges, access and roles that the generated types do not list.

import type { Role } from "./generated";

/** What a role may do in this page. One that is not known may do no more than a viewer. */
export function knownRole(role: string | undefined): Role {
  return role === "host" || role === "editor" ? role : "viewer";
}

/** A value that has no label stands for itself. */
export function labelOf(options: { value: string; label: string }[], value: string): string {
  return options.find((option) => option.value === value)?.label ?? value;
}
