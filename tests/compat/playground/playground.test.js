import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityViolations } from "../../support/browser.js";
import {
  copyLink,
  download,
  editorText,
  inFirefox,
  node,
  open,
  openFile,
  redraw,
  replaceText,
  sheetBox,
} from "./driver.js";
import { modules } from "./graphs.js";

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
  assert.equal(svg.name, "graph.svg");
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
  await page.getByLabel("Theme").selectOption("off");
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
  const page = await open(t, inFirefox ? {} : { permissions: ["clipboard-read", "clipboard-write"] });
  await replaceText(page, 'digraph { "杉 & 🌲" -> b }', "b");
  await page.getByRole("switch", { name: "Accessible" }).click();
  const url = await copyLink(page);
  if (!inFirefox) assert.equal(await page.evaluate(() => navigator.clipboard.readText()), url);

  const other = await open(t, { url });
  assert.equal(await other.getByRole("textbox").textContent(), 'digraph { "杉 & 🌲" -> b }');
  assert.ok(await other.getByRole("switch", { name: "Accessible" }).isChecked());
  await other.goto(url.split("&layout")[0].slice(0, -9));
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

  await openFile(page, "wide.dot", Buffer.from("\ufeffgraph { größe }", "utf16le"));
  await node(page, "größe").waitFor();
  await openFile(page, "picture.png", Buffer.from([0x89, 0x50, 0, 0]));
  await page.getByText("Cannot open picture.png: it is not a text file").waitFor();
  await page.getByRole("textbox").press("ControlOrMeta+z");
  await node(page, "dropped").waitFor();
});

test("the drawing pans and zooms by mouse and keyboard", async (t) => {
  const page = await open(t);
  const fitted = await sheetBox(page);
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
    // Firefox cannot be told the system's scheme.
    if (inFirefox && colorScheme === "dark")
      await redraw(page, () => page.getByRole("button", { name: "Dark page" }).click());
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
        .locator("#sheet")
        .evaluate((sheet) => Number(/\d+/.exec(getComputedStyle(sheet).backgroundColor)) > 128);
    assert.equal(await isPaperLight(), colorScheme === "light");
    await redraw(page, () => page.getByRole("button", { name: "Dark page" }).click());
    assert.equal(await isPaperLight(), colorScheme === "dark");
  }
});

test("a Latin-1 file is read as such, and so is a stray byte in UTF-8", async (t) => {
  const page = await open(t);
  await openFile(page, "old.dot", Buffer.from('digraph { charset=latin1; "Größe" }', "latin1"));
  await node(page, "Größe").waitFor();
  await openFile(
    page,
    "mixed.dot",
    Buffer.concat([Buffer.from("digraph { 杉 "), Buffer.from("Maß }", "latin1")]),
  );
  await node(page, "Maß").waitFor();
  assert.equal(await editorText(page), "digraph { 杉 Maß }");
});

test("a large graph comes in slices that make one picture, and still highlights", async (t) => {
  const page = await open(t);
  await redraw(page, () => openFile(page, "large.dot", modules(500)));
  assert.equal(await page.locator("#sheet .node").count(), 500);
  assert.equal(await page.locator("#sheet .edge").count(), 499 + 166);
  assert.match(await page.locator("#figures").textContent(), /^500 nodes 665 edges/);
  const frames = await page
    .locator("#sheet svg")
    .evaluateAll((all) => all.map((svg) => JSON.stringify(svg.getBoundingClientRect())));
  assert.ok(frames.length > 3);
  assert.equal(new Set(frames).size, 1);
  assert.doesNotMatch((await page.locator("#sheet style").allTextContents()).join(), /:has/);

  await node(page, "m1").focus();
  const lit = await page.locator("#sheet .veil .node > title").allTextContents();
  assert.deepEqual(lit.sort(), ["m0", "m1", "m15", "m4", "m5", "m9"]);
  await page.getByRole("textbox").focus();
  assert.equal(await page.locator("#sheet .veil").count(), 0);
  assert.match(String((await download(page, "Download SVG")).bytes), /:hover/);
});

test("a small graph that takes the place of a large one is in view", async (t) => {
  const page = await open(t);
  const zoomIntoCorner = async () => {
    const { x, y, width, height } = await sheetBox(page);
    await page.mouse.move(x + width - 5, y + height - 5);
    for (let step = 0; step < 10; step++) await page.mouse.wheel(0, -200);
    assert.ok((await sheetBox(page)).width > 3 * width);
  };
  const assertInView = async () => {
    const [sheet, frame] = [await sheetBox(page), await page.locator("#viewport").boundingBox()];
    assert.ok(sheet.x >= frame.x && sheet.x + sheet.width <= frame.x + frame.width);
    assert.ok(sheet.y >= frame.y && sheet.y + sheet.height <= frame.y + frame.height);
  };
  await replaceText(page, modules(100), "m99");
  await zoomIntoCorner();
  await replaceText(page, "digraph { seed -> shoot }", "shoot");
  await assertInView();

  await replaceText(page, modules(100), "m99");
  await zoomIntoCorner();
  const { width } = await sheetBox(page);
  await page.getByRole("textbox").press("ControlOrMeta+End");
  for (const key of ["ArrowUp", "ArrowUp", "End"]) await page.keyboard.press(key);
  await redraw(page, () => page.keyboard.type(" q"));
  assert.ok((await sheetBox(page)).width > 0.8 * width, "a small edit keeps the zoom");
  await page.keyboard.press("ControlOrMeta+Shift+Home");
  await page.keyboard.press("Shift+End");
  await redraw(page, () => page.keyboard.type("z"));
  await assertInView();
});

test("narrow and low windows keep the zoom buttons and the whole of an error", async (t) => {
  for (const viewport of [
    { width: 940, height: 700 },
    { width: 390, height: 400 },
  ]) {
    const page = await open(t, { viewport });
    await replaceText(page, "digraph {\n  a -> b [colour]\n}");
    await page.locator("#problems .error").waitFor();
    const figures = await page.locator("#figures").boundingBox();
    for (const id of ["zoom-out", "zoom-in", "zoom-fit"]) {
      const { x, width } = await page.locator(`#${id}`).boundingBox();
      assert.ok(x >= figures.x + figures.width && x + width <= viewport.width, id);
    }
    const [error, list] = [
      await page.locator("#problems .error").boundingBox(),
      await page.locator("#problems").boundingBox(),
    ];
    assert.ok(error.y + error.height <= Math.min(list.y + list.height, viewport.height) + 1);
    assert.ok((await page.locator("#editor").boundingBox()).height >= 48);
  }
});
