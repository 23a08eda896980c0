import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** The folders of `src`. Each imports only from itself and from the lines above its own. */
const LAYERS = [
  ["protocol", "styles"], // Wire types, the coding of cells, geometry; the look
  ["browser"], // Storage, the address, files, keys
  ["net"], // HTTP and the socket
  ["world", "player-file"], // One visit, as signals; storage on its way to another browser
  ["view"], // The camera and the drawing
  ["rules", "overview", "social"], // Draft rules; minimap and graph; chat, links and following
  ["challenge", "match", "plots", "class"], // The state behind each kind of play
  ["guide", "gallery"], // A newcomer's prompts; published creations
  ["editor"], // Tools, selections and drafts
  ["commands"], // What keys and buttons do
  ["workbench"], // Private trials, Go to, Advance and Identify
  ["input", "ui/common"],
  ["ui/gallery", "ui/guide", "ui/workbench"],
  ["ui/challenge", "ui/plots"],
  ["ui/notices", "ui/share"],
  ["ui/class", "ui/rules"],
  ["ui/drawer", "ui/editor", "ui/patterns", "ui/overview", "ui/timeline", "ui/social"],
  ["ui/match"],
  ["ui/world"],
  ["ui/admin", "ui/embed", "ui/lobby"],
  ["main.tsx"],
];

function placeOf(path: string) {
  const folder = LAYERS.flat().find((name) => `${path}/`.startsWith(`${name}/`)) ?? "";
  return { folder, layer: LAYERS.findIndex((names) => names.includes(folder)) };
}

test("dependencies point one way", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => file.replaceAll("\\", "/"));
  const backwards = files.flatMap((file) => {
    const from = placeOf(file);
    const imports = readFileSync(`src/${file}`, "utf8").matchAll(/(?:from |import\()"(\..+?)"/g);
    return [...imports]
      .map(([, path]) => posix.join(posix.dirname(file), path))
      .filter((path) => placeOf(path).folder !== from.folder && placeOf(path).layer >= from.layer)
      .map((path) => `${file} imports ${path}`);
  });
  expect(backwards).toEqual([]);
});
