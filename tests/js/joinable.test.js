/** The server joins modules by their lines, and would take those inside a template for comments or imports. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

test("the linter refuses a line break in a template's text, and not one in its code", async () => {
  const eslint = new ESLint();
  const broken = async (template) => {
    const [{ messages }] = await eslint.lintText(`export const text = ${template};`, { filePath: "static/js/any.js" });
    return messages.map(({ ruleId }) => ruleId);
  };
  assert.deepEqual(await broken("`one\n/* two */`"), ["no-restricted-syntax"]);
  assert.deepEqual(await broken("`one\\n${\n/* two */ 2}`"), []);
});
