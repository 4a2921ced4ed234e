// Clicks through the site of `sugi includes` in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

before(async () => {
  for (const [name, headers] of Object.entries(TREE)) {
    mkdirSync(dirname(join(scratch, name)), { recursive: true });
    writeFileSync(join(scratch, name), headers.map((header) => `#include "${header}"\n`).join(""));
  }
  const flags = ["includes", ".", "--site", "site", "-q", "--url", "/browse/{path}"];
  execFileSync(resolve(process.env.SUGI), flags, { cwd: scratch });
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
  await page.locator("#count", { hasText: "2 of 18" }).waitFor();
});

test("the index searches, sorts and leads into folders", async () => {
  await open("index.html");
  assert.match(await page.textContent("#warnings"), /app\/main.c:3 cannot find "gone.h"/);
  await page.click("th >> text=Included by");
  assert.equal((await listed())[0], "util/log.h");
  await clickNode("#folders", "app");
  await page.locator("#count", { hasText: "2 of 18" }).waitFor();
  assert.deepEqual(await listed(), ["app/all.c", "app/main.c"]);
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
