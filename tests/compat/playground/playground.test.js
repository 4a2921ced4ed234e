import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { accessibilityViolations, launchBrowser, serveFolder } from "../../support/browser.js";

const site = await serveFolder("build-wasm/playground");
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  site.close();
});

const node = (page, name) => page.locator("#sheet .node", { has: page.getByText(name, { exact: true }) });
const sheetBox = (page) => page.locator("#sheet").boundingBox();

/** Opens the playground. The test fails if the page throws, or asks for anything that is not its own. */
async function open(t, { url = site.url, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) =>
      request.url().includes(site.url) || request.url().startsWith("data:") || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("#sheet .node").first().waitFor();
  return page;
}

async function replaceText(page, text, awaitedNode) {
  await page.getByRole("textbox").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await node(page, awaitedNode).waitFor();
}

async function download(page, button) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Does something, and waits for the drawing that follows. */
async function redraw(page, action) {
  const old = await page.locator("#sheet svg").elementHandle();
  await action();
  await page.waitForFunction((svg) => !svg.isConnected, old);
}

test("the drawing follows typing, and an error is marked at its line", async (t) => {
  const page = await open(t, { reducedMotion: "no-preference" });
  await replaceText(page, "digraph {\n  seed -> shoot\n  \n}", "shoot");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.type("shoot -> tree");
  await node(page, "tree").waitFor();
  assert.match(await page.locator("#figures").textContent(), /^3 nodes 2 edges/);

  await page.keyboard.type(" = oops");
  await page.locator(".cm-line:nth-child(3) .cm-lintRange-error").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "=");
  assert.match(await page.locator("#problems").textContent(), /^Line 3 /);
  assert.equal(await page.locator("#sheet .node").count(), 3, "the last valid drawing stays");

  for (let i = 0; i < " = oops".length; i++) await page.keyboard.press("Backspace");
  await page.locator("#problems li").waitFor({ state: "detached" });
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

test("the drawing downloads as SVG and PNG", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { seed -> shoot }", "shoot");
  const svg = await download(page, "Download SVG");
  assert.equal(svg.name, "services.svg");
  assert.match(String(svg.bytes), /<svg width="\d+pt" height="116pt"[^]*>shoot<[^]*<\/svg>/);

  const png = await download(page, "Download PNG");
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  assert.equal(png.bytes.readUInt32BE(20), Math.floor(((116 * 96) / 72) * 2));
});

test("each switch changes the drawing", async (t) => {
  const page = await open(t);
  await replaceText(
    page,
    `digraph { root -> { ${Array.from({ length: 30 }, (_, i) => `leaf${i}`).join(" ")} } }`,
    "root",
  );
  const svg = async () => String((await download(page, "Download SVG")).bytes);
  const flip = async (name) => {
    await redraw(page, () => page.getByRole("switch", { name }).click());
    return svg();
  };
  const widthOf = (markup) => Number(/<svg width="(\d+)pt"/.exec(markup)[1]);

  const first = await svg();
  assert.match(first, /:hover/);
  assert.match(first, /light-dark/);
  assert.doesNotMatch(await flip("Highlight"), /:hover/);
  await redraw(page, () => page.getByLabel("Theme").selectOption("off"));
  assert.doesNotMatch(await svg(), /light-dark/);
  const folded = await flip("Max width");
  assert.ok(widthOf(first) > 2000 && widthOf(folded) <= 700);
  assert.ok((await flip("Compact")).length < 0.8 * folded.length);
  assert.match(await flip("Accessible"), /aria-label/);
});

test("nodes stay put while one types, until that is switched off", async (t) => {
  const page = await open(t);
  const isLeftOf = async (a, b) =>
    (await node(page, a).boundingBox()).x < (await node(page, b).boundingBox()).x;
  await replaceText(page, "digraph { root -> oak; root -> elm }", "oak");
  await replaceText(page, "digraph { root -> elm; root -> oak; elm -> twig }", "twig");
  assert.ok(await isLeftOf("oak", "elm"));
  await redraw(page, () => page.getByRole("switch", { name: "Stay put" }).click());
  assert.ok(await isLeftOf("elm", "oak"));
});

test("a picture with a flaw is shown beside its error", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph {\n  cedar -> b; b [label=<<b>open>]\n}", "cedar");
  assert.match(await page.locator("#problems .error").textContent(), /^Line 2 /);
  assert.equal(await page.locator("#sheet.stale").count(), 0);
  assert.match((await download(page, "SVG")).bytes.toString(), />cedar</);
});

test("a link holds the graph and the switches", async (t) => {
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await replaceText(page, 'digraph { "杉 & 🌲" -> b }', "b");
  await page.getByRole("switch", { name: "Accessible" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Link copied").waitFor();
  const url = await page.evaluate(() => navigator.clipboard.readText());

  const other = await open(t, { url });
  assert.equal(await other.getByRole("textbox").textContent(), 'digraph { "杉 & 🌲" -> b }');
  assert.ok(await other.getByRole("switch", { name: "Accessible" }).isChecked());
  await other.goto(url.slice(0, -9));
  await other.getByText("This link is damaged").waitFor();
});

test("a graph can neither run scripts nor touch the page", async (t) => {
  const page = await open(t);
  await replaceText(
    page,
    'digraph { id=editor; a [URL="javascript:go()", class=hint, label="<script>"]; safe }',
    "safe",
  );
  assert.equal(await page.locator("#sheet [*|href], #sheet script").count(), 0);
  assert.equal(await page.evaluate(() => document.querySelectorAll("#editor").length), 1);
});

test("a file can be dropped or opened, and undo brings the earlier text back", async (t) => {
  const page = await open(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["digraph { dropped }"], "dropped.gv"));
    return transfer;
  });
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await node(page, "dropped").waitFor();

  const choose = (name, buffer) =>
    page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
  await choose("wide.dot", Buffer.from("\ufeffgraph { größe }", "utf16le"));
  await node(page, "größe").waitFor();
  await choose("picture.png", Buffer.from([0x89, 0x50, 0, 0]));
  await page.getByText("Cannot open picture.png: it is not a text file").waitFor();
  await page.getByRole("textbox").press("ControlOrMeta+z");
  await node(page, "dropped").waitFor();
});

test("the drawing pans and zooms by mouse and keyboard, and a click finds a node's text", async (t) => {
  const page = await open(t);
  const fitted = await sheetBox(page);
  await node(page, "Payments").click();
  await page.getByRole("textbox").focus();
  assert.equal(await page.evaluate(() => String(getSelection())), "Payments");

  await page.mouse.move(800, 400);
  await page.mouse.down();
  await page.mouse.move(850, 420);
  await page.mouse.up();
  assert.equal(Math.round((await sheetBox(page)).x - fitted.x), 50);
  await page.locator("#viewport").press("+");
  assert.equal(((await sheetBox(page)).width / fitted.width).toFixed(2), "1.30");
  await page.locator("#viewport").press("0");
  assert.deepEqual(await sheetBox(page), fitted);
});

test("every example draws without a warning", async (t) => {
  const page = await open(t);
  const titles = await page.locator("#examples option:not([hidden])").allTextContents();
  assert.ok(titles.length >= 5);
  for (const label of titles.reverse()) {
    await redraw(page, () => page.getByLabel("Examples").selectOption({ label }));
    assert.equal(await page.locator("#problems").textContent(), "", label);
  }
});

test("light and dark, on a desktop and on a phone, pass axe-core", async (t) => {
  for (const [colorScheme, viewport] of [
    ["light", { width: 1280, height: 720 }],
    ["dark", { width: 360, height: 740 }],
  ]) {
    const page = await open(t, { colorScheme, viewport });
    assert.deepEqual(await accessibilityViolations(page), []);
    for (const id of ["share", "sheet", "editor"]) {
      const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
      assert.ok(
        x >= 0 && x + width <= viewport.width && y + height <= viewport.height + 1,
        `#${id} is in view`,
      );
    }
    const isPaperLight = () =>
      page
        .locator("#sheet svg")
        .evaluate((svg) => Number(/\d+/.exec(getComputedStyle(svg).backgroundColor)) > 128);
    assert.equal(await isPaperLight(), colorScheme === "light");
    await redraw(page, () => page.getByRole("button", { name: "Dark page" }).click());
    assert.equal(await isPaperLight(), colorScheme === "dark");
  }
});
