// Golly's `.rule` files. Only the server reads more of them than the name.

import { MAX_RULE_FILE_BYTES } from "../protocol/generated";

/** Rules that the player brought as a file. */
export interface RuleFile {
  name: string;
  text: string;
}

/** Room for the comments that may come before `@RULE`. */
const HEAD_BYTES = 4096;

/** The name in a `.rule` file. A pattern that is followed by one has none. */
export function ruleNameIn(text: string): string | undefined {
  const lines = text.slice(0, HEAD_BYTES).split(/[\r\n]/);
  const first = lines.map((line) => line.trim()).find((line) => line && !line.startsWith("#"));
  return first?.match(/^@RULE\s+(\S+)/)?.[1];
}

/** Nothing, if it is some other kind of file. */
export async function readRuleFile(file: Blob | string): Promise<RuleFile | undefined> {
  const blob = new Blob([file]);
  const name = ruleNameIn(await blob.slice(0, HEAD_BYTES).text());
  return name ? { name, text: await readRulesText(blob) } : undefined;
}

/** The text of a `.rule` file or a ruleset. */
export async function readRulesText(file: Blob): Promise<string> {
  if (file.size <= MAX_RULE_FILE_BYTES) return file.text();
  throw new Error(`A file of rules may have at most ${MAX_RULE_FILE_BYTES / 1024} KiB.`);
}

/** Tells the `.rule` files among some files from the first of the others. */
export async function sortFiles<File extends Blob | string>(files: File[]) {
  const read = await Promise.all(files.map(readRuleFile));
  return { rules: read.filter((rule) => !!rule), other: files.find((_, at) => !read[at]) };
}

/** The file for the rule that a pattern names. */
export function ruleFileNamed(name: string | undefined, files: RuleFile[]): RuleFile | undefined {
  return files.find((file) => file.name.toLowerCase() === name?.toLowerCase());
}
