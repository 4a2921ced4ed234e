// A reader clicks a node of a Doxygen graph and lands on that class's page, and sees dark graphs on a dark one.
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

async function openRingPage(context, doxygen, settings, flags = "") {
  const out = mkdtempSync(join(tmpdir(), "sugi-"));
  context.after(() => rmSync(out, { recursive: true }));
  execFileSync(doxygen, ["-"], {
    cwd: join(import.meta.dirname, "doxygen"),
    env: { ...process.env, SUGI_FLAGS: flags },
    input: `@INCLUDE = Doxyfile\nDOT_PATH = "${dotFolder}"\nOUTPUT_DIRECTORY = "${out}"\n${settings}\n`,
  });
  const site = await serveFolder(join(out, "html"));
  context.after(() => site.close());
  const page = await browser.newPage();
  await page.goto(`${site.url}classRing.html`);
  return page;
}

const doxygens = (process.env.DOXYGENS ?? "doxygen").split(delimiter);

for (const doxygen of doxygens) {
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

/** "dark" or "light", as the inheritance graph looks on the screen. Either way it has text that stands out. */
async function lookOfGraph(page) {
  const shot = await page.locator('[src^="classRing__inherit__graph"]').screenshot();
  const greens = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return [...canvas.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 1)];
    },
    [...shot],
  );
  const bright = greens.filter((green) => green > 200).length / greens.length;
  assert.ok(bright > 0 && greens.some((green) => green < 50));
  return bright < 0.05 ? "dark" : "light";
}

// Debian 12's Doxygen has no dark style. The current one comes last.
for (const format of ["png", "svg\nINTERACTIVE_SVG = YES"]) {
  test(`theme=dark suits HTML_COLORSTYLE=DARK (${format.slice(0, 3)})`, async (context) => {
    const settings = `HTML_COLORSTYLE = DARK\nDOT_IMAGE_FORMAT = ${format}`;
    const look = async (flags) => lookOfGraph(await openRingPage(context, doxygens.at(-1), settings, flags));
    assert.deepEqual([await look(""), await look("-Gtheme=dark")], ["light", "dark"]);
  });
}

test("theme=auto follows the reader, as HTML_COLORSTYLE=AUTO_LIGHT does", async (context) => {
  const settings = "HTML_COLORSTYLE = AUTO_LIGHT\nDOT_IMAGE_FORMAT = svg";
  const page = await openRingPage(context, doxygens.at(-1), settings, "-Gtheme=auto");
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    assert.equal(await lookOfGraph(page), colorScheme);
  }
});
