// A reader clicks a node of a Doxygen graph and lands on that class's page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, serveFolder } from "../../support/browser.js";

const sugi = process.env.SUGI ?? join(import.meta.dirname, "../../../build/sugi");
const dotFolder = execFileSync(sugi, ["--dot-path"], { encoding: "utf8" }).trim();
const browser = await launchBrowser();
after(() => browser.close());

async function openRingPage(context, doxygen, settings) {
  const out = mkdtempSync(join(tmpdir(), "sugi-"));
  context.after(() => rmSync(out, { recursive: true }));
  execFileSync(doxygen, ["-"], {
    cwd: join(import.meta.dirname, "doxygen"),
    input: `@INCLUDE = Doxyfile\nDOT_PATH = "${dotFolder}"\nOUTPUT_DIRECTORY = "${out}"\n${settings}\n`,
  });
  const site = await serveFolder(join(out, "html"));
  context.after(() => site.close());
  const page = await browser.newPage();
  await page.goto(`${site.url}classRing.html`);
  return page;
}

for (const doxygen of (process.env.DOXYGENS ?? "doxygen").split(delimiter)) {
  // The inheritance graph is a column of three: Shape, Circle and Ring.
  test(`${doxygen}: the middle of the PNG leads to the middle class`, async (context) => {
    const page = await openRingPage(context, doxygen, "");
    const picture = page.locator('img[src="classRing__inherit__graph.png"]');
    await picture.evaluate((image) => image.decode());
    await picture.click({ force: true });
    await page.waitForURL(/classCircle\.html$/);
    assert.match(await page.title(), /Circle/);
  });

  test(`${doxygen}: a name in the SVG leads to its class`, async (context) => {
    const page = await openRingPage(context, doxygen, "DOT_IMAGE_FORMAT = svg\nINTERACTIVE_SVG = YES");
    const graph = page.frameLocator('iframe[src="classRing__inherit__graph.svg"]');
    await graph.locator("text", { hasText: "Shape" }).click();
    await page.waitForURL(/classShape\.html$/);
    assert.match(await page.title(), /Shape/);
  });
}
