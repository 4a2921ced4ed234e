// Clicks through the site of `sugi includes` in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { accessibilityViolations, launchBrowser, serveFolder } from "../../support/browser.js";

const ODD = "util/<img src=x> & #1?.h";
const WIDE = Array.from({ length: 12 }, (_, i) => `parts/component_${i}.h`);
const TREE = {
  "app/main.c": ["net/socket.h", ODD, "gone.h", "stdio.h"],
  "app/all.c": WIDE,
  "net/socket.h": ["stream.h", "util/log.h"],
  "net/stream.h": ["socket.h"],
  "util/log.h": ["stdio.h"],
  [ODD]: ["log.h"],
  ...Object.fromEntries(WIDE.map((name) => [name, []])),
};

const scratch = mkdtempSync(join(tmpdir(), "sugi-site-"));
let browser, server, page, faults;

/** Writes a tree of sources to a folder, and its site to "site" in there. */
function makeSite(folder, tree) {
  for (const [name, headers] of Object.entries(tree)) {
    mkdirSync(dirname(join(scratch, folder, name)), { recursive: true });
    writeFileSync(join(scratch, folder, name), headers.map((header) => `#include "${header}"\n`).join(""));
  }
  const flags = ["includes", ".", "--site", "site", "-q", "--url", "/browse/{path}"];
  execFileSync(resolve(process.env.SUGI), flags, { cwd: join(scratch, folder) });
}

before(async () => {
  makeSite(".", TREE);
  makeSite("a project with a long name", {
    "src/a.c": ["Matrix.h", "BandMatrix.h", "MatrixBase.h", "stdio.h"],
    "src/BandMatrix.h": ["Matrix.h", "stdio.h"],
    "src/Matrix.h": [],
    "src/MatrixBase.h": [],
    "src/cafe\u0301.h": [],
    "third/src/z.c": ["BandMatrix.h"],
    "wide/all.c": [...WIDE.slice(0, 1), "deep.h"],
    "wide/deep.h": WIDE,
    ...Object.fromEntries(WIDE.map((name) => [name, []])),
  });
  [browser, server] = await Promise.all([launchBrowser(), serveFolder(scratch)]);
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(scratch, { recursive: true });
});

beforeEach(async () => {
  page = await browser.newPage();
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});

const open = (name) => page.goto(`${server.url}site/${name}`);
const openOther = (name) => page.goto(`${server.url}a project with a long name/site/${name}`);
const listed = () => page.locator("#files tbody a").allTextContents();
const clickNode = (graph, label) => page.locator(`${graph} svg a`, { hasText: label }).click();

async function arrivesAt(path) {
  await page.locator("h1", { hasText: path }).waitFor();
  assert.equal(await page.textContent("h1"), path);
}

test("from the index down the includes and up again, straight from the disk", async () => {
  await page.goto(pathToFileURL(join(scratch, "site/index.html")).href);
  await page.click("#files >> text=main.c");
  await arrivesAt("app/main.c");
  assert.equal(await page.getAttribute("text=View the source", "href"), "/browse/app/main.c");
  await clickNode("#includes", "img src");
  await arrivesAt(ODD);
  await clickNode("#includes", "log.h");
  await arrivesAt("util/log.h");
  await clickNode("#included-by", "stream.h");
  await arrivesAt("net/stream.h");
  assert.match(await page.textContent("#cycles"), /net\/socket.h:1 → net\/stream.h:1 → net\/socket.h/);
  await page.click("h1 >> text=net");
  await page.locator("#count", { hasText: "2 of 20" }).waitFor();
});

test("the index searches, sorts and leads into folders", async () => {
  await open("index.html");
  assert.match(await page.textContent("#warnings"), /app\/main.c:3 cannot find "gone.h"/);
  await page.click("th >> text=Included by in all");
  assert.deepEqual((await listed()).slice(0, 2), ["<stdio.h>", "util/log.h"]);
  await clickNode("#folders", "app");
  await page.locator("#count", { hasText: "2 of 20" }).waitFor();
  assert.deepEqual(await listed(), ["app/all.c", "app/main.c"]);
  await page.click("text=Show all");
  await page.keyboard.type("/NET eam");
  assert.deepEqual(await listed(), ["net/stream.h"]);
  await page.keyboard.press("Enter");
  await arrivesAt("net/stream.h");
});

test("the keyboard jumps from page to page", async () => {
  await open("files/app/main.c.html");
  await page.keyboard.type("/net/s");
  await page.locator("#match-1").waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await arrivesAt("net/stream.h");
});

test("on a phone a drawing fits, and can be shown at its actual size", async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  await open("files/app/all.c.html");
  const width = async () => (await page.locator("#includes svg").boundingBox()).width;
  assert.ok((await width()) < 360);
  await page.click("#includes >> text=Actual size");
  assert.ok((await width()) > 600 && (await width()) <= (1000 * 4) / 3);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("pages and drawings follow the colour scheme, and axe finds nothing", async () => {
  const inks = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const name of ["index.html", "files/net/socket.h.html"]) {
      await open(name);
      assert.deepEqual(await accessibilityViolations(page), [], `${name}, ${colorScheme}`);
    }
    inks.push(await page.evaluate("getComputedStyle(document.querySelector('svg text')).fill"));
  }
  assert.notEqual(inks[0], inks[1]);
});

test("a folder lists its own files, and not those of a namesake", async () => {
  await openOther("index.html");
  await page.locator("#folders svg a", { hasText: /^src$/ }).click();
  await page.locator("#count", { hasText: "in src/" }).waitFor();
  assert.deepEqual(new Set((await listed()).map((path) => path.split("/")[0])), new Set(["src"]));
  await openOther("files/third/src/z.c.html");
  await page.click("h1 >> text=src");
  await page.locator("#count", { hasText: "in third/src/" }).waitFor();
  assert.deepEqual(await listed(), ["third/src/z.c"]);
});

test("the table has direct and indirect counts, also of system headers", async () => {
  await openOther("index.html");
  const row = (name) => page.locator("tbody tr", { hasText: name }).locator("td").allTextContents();
  assert.deepEqual(await row("third/src/z.c"), ["third/src/z.c", "1", "3", "0", "0"]);
  assert.deepEqual(await row("<stdio.h>"), ["<stdio.h>", "", "", "2", "3"]);
  assert.match(await page.textContent("caption"), /Directly.*in all/);
  await page.click("text=<stdio.h>");
  await arrivesAt("<stdio.h>");
  assert.match(await page.textContent("#included-by h2"), /3 files, 2 directly/);
});

test("Enter opens the best match, however an accent is spelled", async () => {
  for (const start of ["index.html", "files/src/a.c.html"]) {
    for (const [query, path] of [
      ["matrix", "src/Matrix.h"],
      ["caf\u00e9", "src/cafe\u0301.h"],
    ]) {
      await openOther(start);
      await page.fill(".search input", query);
      if (start !== "index.html") await page.locator("#match-0").waitFor();
      await page.keyboard.press("Enter");
      await arrivesAt(path);
    }
  }
});

test("the order of the table outlasts a visit to a file", async () => {
  await open("index.html");
  for (let clicks = 0; clicks < 2; ++clicks) {
    const before = await listed();
    await page.click("th >> text=Includes in all");
    const sorted = await listed();
    assert.notDeepEqual(sorted, before);
    await page.click("#files >> text=main.c");
    await arrivesAt("app/main.c");
    await page.goBack();
    await page.locator("th[aria-sort]", { hasText: "Includes in all" }).waitFor();
    assert.deepEqual(await listed(), sorted);
  }
});

test("the link to the warnings works during a search", async () => {
  await open("index.html?q=net");
  assert.ok(await page.isHidden("#warnings"));
  await page.click(".facts >> text=warning");
  assert.ok(await page.isVisible("#warnings"));
  assert.equal(new URL(page.url()).hash, "#warnings");
});

test("a renamed header is found after a reload, whatever the browser has cached", async (t) => {
  const types = { html: "text/html", js: "text/javascript", css: "text/css" };
  const caching = createServer((request, response) => {
    const path = request.url.split("?")[0];
    response.writeHead(200, {
      "Cache-Control": "max-age=3600",
      "Content-Type": types[path.split(".").pop()],
    });
    response.end(readFileSync(join(scratch, "renaming/site", path)));
  });
  await new Promise((ready) => caching.listen(0, "127.0.0.1", ready));
  t.after(() => caching.close().closeAllConnections());
  const search = async (query) => {
    await page.fill(".search input", query);
    return page.textContent("#matches > *");
  };
  makeSite("renaming", { "m.c": [], "before.h": [] });
  await page.goto(`http://127.0.0.1:${caching.address().port}/files/m.c.html`);
  assert.equal(await search("before"), "before.h");
  renameSync(join(scratch, "renaming/before.h"), join(scratch, "renaming/after.h"));
  makeSite("renaming", {});
  await page.reload();
  assert.equal(await search("after"), "after.h");
});

for (const width of [320, 390]) {
  test(`at ${width} px the home link, the matches and the page's own node can be seen`, async () => {
    await page.setViewportSize({ width, height: 400 });
    const isOnScreen = async (selector) => {
      const box = await page.locator(selector).boundingBox();
      return box.x >= 0 && box.x + box.width <= width && box.y >= 0 && box.y + box.height <= 400;
    };
    await openOther("files/wide/all.c.html");
    assert.ok((await page.locator(".bar > a").boundingBox()).width > 120);
    await page.click("#includes >> text=Actual size");
    assert.ok(await isOnScreen("#includes ._n0"));
    await page.fill(".search input", "component");
    await page.locator("#match-11").waitFor();
    await page.keyboard.press("ArrowUp");
    assert.ok((await isOnScreen("#matches")) && (await isOnScreen("#match-11")));
    await openOther("index.html");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
  });
}

const LIT_BY_STREAM = [
  "net/socket.h",
  "net/socket.h->net/stream.h",
  "net/stream.h",
  "net/stream.h->net/socket.h",
];
const stream = (on) => on.locator("#includes .node", { hasText: "net/stream.h" });
const lit = (on) =>
  on.locator("#includes :is(.node, .edge)").evaluateAll((groups) =>
    groups
      .filter((group) => globalThis.getComputedStyle(group).opacity === "1")
      .map((group) => group.querySelector("title").textContent)
      .sort(),
  );

test("the mouse pins a highlight, which stays while the page scrolls", async () => {
  await page.setViewportSize({ width: 900, height: 450 });
  await open("files/app/main.c.html");
  const all = await lit(page);
  await stream(page).hover();
  await page.click(".pin");
  await page.mouse.move(5, 200);
  await page.mouse.wheel(0, -200);
  assert.deepEqual(await lit(page), LIT_BY_STREAM);
  assert.deepEqual(await accessibilityViolations(page), []);
  await page.click("text=Unpin");
  assert.deepEqual(await lit(page), all);
  await stream(page).hover();
  await page.click(".pin");
  await page.click("#pinned >> text=Open");
  await arrivesAt("net/stream.h");
});

test("Space pins, Escape lets go, and Enter opens", async () => {
  await open("files/app/main.c.html");
  await stream(page).locator("a").focus();
  await page.keyboard.press("Space");
  await page.focus(".search input");
  assert.deepEqual(await lit(page), LIT_BY_STREAM);
  await page.keyboard.press("Escape");
  assert.ok((await lit(page)).includes("app/main.c"));
  await stream(page).locator("a").press("Enter");
  await arrivesAt("net/stream.h");
});

test("a first tap pins, and a second opens", async (t) => {
  const phone = await browser.newPage({
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 700 },
  });
  t.after(() => phone.close());
  await phone.goto(`${server.url}site/files/app/main.c.html`);
  await stream(phone).tap();
  assert.deepEqual(await lit(phone), LIT_BY_STREAM);
  await stream(phone).tap();
  await phone.locator("h1", { hasText: "net/stream.h" }).waitFor();
});
