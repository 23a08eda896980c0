// Pattern files in and out, and the library. The server does all the reading and writing.

import { urlOf } from "../browser/root";
import {
  type Area,
  type Library,
  type LibraryEntry,
  MAX_WORLD_NAME,
  type Moment,
  type NewWorld,
  type Refusal,
  type Stamp,
} from "../protocol/generated";
import { ApiError, queryOf, request, requestOf } from "./api";

/** A pattern in any format, as it came. */
export type PatternFile = Blob | string;

export type StillFormat = "rle" | "mc" | "cells" | "png";

export interface Animation {
  from?: number;
  generations: number;
  /** Milliseconds from one picture to the next. */
  delay: number;
}

type Report = { percent: number } | { bytes: number } | Refusal;

const NEWLINE = 10;

export async function readStamp(worldId: string, body: PatternFile): Promise<Stamp> {
  return (await requestOf(worldId, "/stamps", { method: "POST", body })).json();
}

/** The world that the server suggests for a pattern, unlisted, and named after the file if need be. */
export function worldForPattern(suggested: NewWorld, file: PatternFile): NewWorld {
  const stem = file instanceof File ? file.name.replace(/\.\w+(\.gz)?$|\p{C}/giu, "") : "";
  const name = suggested.name || [...stem].slice(0, MAX_WORLD_NAME).join("").trim() || undefined;
  return { ...suggested, name, unlisted: true };
}

export async function replaceCells(worldId: string, body: PatternFile): Promise<void> {
  await requestOf(worldId, "/cells", { method: "PUT", body });
}

export async function fetchLibrary(signal?: AbortSignal): Promise<LibraryEntry[]> {
  const library: Library = await (await request("/library", { signal })).json();
  return library.entries;
}

export async function fetchLibraryPattern(id: string): Promise<string> {
  return (await request(`/library/${id}`, {})).text();
}

export function libraryPictureUrl(id: string): string {
  return urlOf(`/api/library/${id}/thumbnail.png`);
}

export async function fetchStill(
  worldId: string,
  what: { format: StillFormat; bounded?: true } & Partial<Area & Moment>,
  signal: AbortSignal,
): Promise<Blob> {
  return (await requestOf(worldId, `/cells?${queryOf(what)}`, { signal })).blob();
}

export async function fetchAnimation(
  worldId: string,
  what: Animation & Partial<Area>,
  onProgress: (percent: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const path = `/animation.gif?${queryOf({ ...what, progress: true })}`;
  return readAnimation(await requestOf(worldId, path, { signal }), onProgress);
}

/** The body is lines of JSON, of which the last announces the GIF that follows it. */
export async function readAnimation(
  { body }: Response,
  onProgress: (percent: number) => void,
): Promise<Blob> {
  const reader = body?.getReader();
  const parts: BlobPart[] = [];
  let line: number[] = [];
  let announced: number | undefined;

  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    let used = 0;
    for (const byte of read.value) {
      if (announced !== undefined) break;
      used++;
      line.push(byte);
      if (byte !== NEWLINE) continue;
      const report: Report = JSON.parse(new TextDecoder().decode(Uint8Array.from(line)));
      line = [];
      if ("error" in report) throw new ApiError(report.message, report.error);
      if ("bytes" in report) announced = report.bytes;
      else onProgress(report.percent);
    }
    parts.push(read.value.subarray(used));
  }
  const gif = new Blob(parts, { type: "image/gif" });
  if (gif.size !== announced) throw new ApiError("The animation broke off.");
  return gif;
}
