import assert from "node:assert/strict";
import { test } from "node:test";
import { goToLine, node, open, openFile, redraw, replaceText, selectedText, site } from "./driver.js";
import { modules } from "./graphs.js";

const GRAPH = `digraph {
  // oak, elm and fir
  label="🌲 oak"; hidden [style=invis]
  oak -> elm [tooltip="https://example.org/elm"]; fir [width=2, height=1]
  oak [color=green]
  oak [label="Oak", id=own]
  oak -> elm [label=again]
  subgraph cluster_wood { label=Wood; margin=30; elm }
}`;
const CLUSTER = "subgraph cluster_wood { label=Wood; margin=30; elm }";

/** Clicks at these shares of an element's box. */
async function clickIn(page, locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.click(x + across * width, y + down * height);
  return selectedText(page);
}

test("a click selects the object's own statement, whatever the switches", async (t) => {
  const page = await open(t);
  await replaceText(page, GRAPH, "Oak");
  for (const name of ["Highlight", "Compact", "Accessible"]) {
    await redraw(page, () => page.getByRole("switch", { name }).click());
    assert.equal(await clickIn(page, node(page, "Oak")), 'oak [label="Oak", id=own]');
    assert.equal(await clickIn(page, node(page, "fir"), 0.15), "fir [width=2, height=1]");
    assert.equal(
      await clickIn(page, page.locator("#sheet text", { hasText: "again" })),
      "oak -> elm [label=again]",
    );
    assert.equal(await clickIn(page, page.locator("#sheet .cluster"), 0.06, 0.94), CLUSTER);

    const beside = await page
      .locator("#sheet .edge path")
      .first()
      .evaluate((path) => {
        const { x, y } = DOMPoint.fromPoint(path.getPointAtLength(12)).matrixTransform(path.getScreenCTM());
        return { x: x - 3, y };
      });
    await page.mouse.click(beside.x, beside.y);
    assert.equal(await selectedText(page), 'oak -> elm [tooltip="https://example.org/elm"]');
  }
});

test("Enter selects the statement of what has the focus", async (t) => {
  const page = await open(t);
  await replaceText(page, GRAPH, "Oak");
  await page.locator("#viewport").focus();
  const statements = [];
  for (let object = 0; object < 6; object++) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    statements.push(await selectedText(page));
  }
  assert.deepEqual(statements.sort(), [
    "elm",
    "fir [width=2, height=1]",
    "oak -> elm [label=again]",
    'oak -> elm [tooltip="https://example.org/elm"]',
    'oak [label="Oak", id=own]',
    CLUSTER,
  ]);
});

test("a statement is found after edits that left the drawing as it was", async (t) => {
  const page = await open(t);
  await replaceText(page, GRAPH, "Oak");
  await goToLine(page, 1);
  await page.keyboard.type("   =");
  await page.getByText("Showing the last valid graph").waitFor();
  assert.equal(await clickIn(page, node(page, "fir")), "fir [width=2, height=1]");
});

test("a statement is found in a later slice of a large drawing", async (t) => {
  const page = await open(t);
  await redraw(page, () => openFile(page, "large.dot", modules(500).replace(/\}\n$/, "m480 [color=red]\n}")));
  await node(page, "m480").press("Enter");
  assert.equal(await selectedText(page), "m480 [color=red]");
});

test("a click on a node with a link finds its text, and only offers the link", async (t) => {
  const page = await open(t);
  const near = 'near [URL="near.html"]';
  const far = `far [URL="${site.url}icon.svg"]`;
  await replaceText(page, `digraph { ${near} ${far} }`, "far");
  assert.equal(await clickIn(page, node(page, "near")), near);
  assert.equal(await page.locator("#link").textContent(), "Links to near.html");
  assert.equal(await page.locator("#link a").count(), 0);
  assert.equal(await clickIn(page, node(page, "far")), far);
  assert.equal(page.context().pages().length, 1);

  const [opened] = await Promise.all([page.context().waitForEvent("page"), page.locator("#link a").click()]);
  await opened.waitForURL(`${site.url}icon.svg`, { waitUntil: "commit" });
  assert.equal(page.context().pages().length, 2);
});
