import { expect, test } from "vitest";
import { MAX_RULE_FILE_BYTES } from "../../src/protocol/generated";
import { readRuleFile, ruleFileNamed, ruleNameIn, sortFiles } from "../../src/rules/rule-file";

test.each([
  ["@RULE Drip\n@TABLE", "Drip"],
  ["\uFEFF# Found in 2010\r\n\r\n@RULE  Drip-2 \r\n", "Drip-2"],
  ["x = 1, y = 1, rule = Drip\nA!\n@RULE Drip", undefined],
  ["@RULE\nDrip", undefined],
  ["", undefined],
])("the rule of %j is %s", (text, name) => {
  expect(ruleNameIn(text)).toBe(name);
});

test("a pattern is told from its rule files, in any order", async () => {
  const pattern = new Blob(["x = 1, y = 1, rule = drip\nA!"]);
  const { rules, other } = await sortFiles(["@RULE Other", pattern, new Blob(["@RULE Drip\n"])]);
  expect(other).toBe(pattern);
  expect(ruleFileNamed("drip", rules)).toEqual({ name: "Drip", text: "@RULE Drip\n" });
  expect(ruleFileNamed("Dri", rules)).toBeUndefined();
});

test("only rule files are held to their limit", async () => {
  const filler = "0".repeat(MAX_RULE_FILE_BYTES);
  await expect(readRuleFile(`@RULE Big\n${filler}`)).rejects.toThrow("at most 1024 KiB");
  expect(await readRuleFile(filler)).toBeUndefined();
});
