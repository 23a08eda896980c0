// The classes that this browser teaches.

import { readStored, type Stored, watchStored, writeStored } from "../browser/storage";

export type OwnClass = Stored["classes"][number];

/** The latest first. */
export function ownClasses(): OwnClass[] {
  return watchStored("classes") ?? [];
}

export function ownClass(code: string): OwnClass | undefined {
  return ownClasses().find((own) => own.code === code);
}

/** Tells whether it will outlast the page. */
export function rememberClass(own: OwnClass): boolean {
  return writeStored("classes", [own, ...allBut(own.code)]);
}

export function forgetClass(code: string): void {
  writeStored("classes", allBut(code));
}

function allBut(code: string): OwnClass[] {
  return (readStored("classes") ?? []).filter((own) => own.code !== code);
}
