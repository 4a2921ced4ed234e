import assert from "node:assert/strict";
import { test } from "node:test";
import { goToLine, node, open, openFile, replaceText } from "./driver.js";

test("a brace too many is an error with its line, and the last good drawing stays", async (t) => {
  const page = await open(t);
  await goToLine(page, 14);
  await page.keyboard.type("}");
  await page.getByText("Showing the last valid graph").waitFor();
  assert.match(await page.locator("#problems .error").textContent(), /^Line 1[45] syntax error/);
  assert.equal(await page.locator("#sheet .node").count(), 14);

  await replaceText(page, "digraph {\n  a }\n  b\n}");
  await page.locator("#problems .error", { hasText: /^Line [23] / }).waitFor();
  assert.equal(await page.locator("#sheet .node").count(), 14);
});

test("a second graph is not ignored in silence", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { first }\n\ndigraph { second }", "first");
  assert.match(
    await page.locator("#problems .warning").textContent(),
    /^Line 3 only the first graph is drawn/,
  );
});

test("a missing closing quote leads to its own line", async (t) => {
  const page = await open(t);
  await replaceText(page, 'digraph {\n  a\n  b [label="Bee]\n  c\n  d [label="Dee"]\n}');
  await page.locator("#problems .error").click();
  assert.match(await page.locator("#problems .error").textContent(), /^Line 3 .*closing '"'/);
  assert.equal(await page.locator(".cm-activeLine").textContent(), '  b [label="Bee]');
});

test("a faulty file does not show the drawing of another", async (t) => {
  const page = await open(t);
  await openFile(page, "faulty.dot", "digraph { a -> }");
  await page.getByText("Nothing to draw yet").waitFor();
  assert.equal(await page.locator("#sheet").count(), 0);
  await page.getByRole("textbox").press("ControlOrMeta+z");
  await node(page, "Gateway").waitFor();
});
