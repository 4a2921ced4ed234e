// Drives the playground in Chromium, or in Firefox if IN_FIREFOX is set.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launchBrowser, launchFirefox, serveFolder } from "../../support/browser.js";

export const inFirefox = Boolean(process.env.IN_FIREFOX);
export const site = await serveFolder("build-wasm/playground");
const browser = await (inFirefox ? launchFirefox() : launchBrowser());
after(async () => {
  await browser.close();
  site.close();
});

export const node = (page, name) =>
  page.locator("#sheet .node", { has: page.getByText(name, { exact: true }) });
/** In one step, since a redraw may replace the sheet at any moment. */
export const sheetBox = (page) =>
  page.evaluate(() => document.querySelector("#sheet").getBoundingClientRect().toJSON());
export const drawn = (page) => page.locator("#sheet .node").first().waitFor();

/** Playwright is not told of an ordinary Firefox's downloads, so there the page keeps them. */
function keepDownloads() {
  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) return click.call(this);
    const reader = new FileReader();
    reader.onload = () => (window.downloaded = { name: this.download, url: reader.result });
    reader.readAsDataURL(blobs.get(this.href));
  };
}

/** Opens the playground. The test fails if the page throws, or asks for anything that is not its own. */
export async function open(t, { url = site.url, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  if (inFirefox) await context.addInitScript(keepDownloads);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().includes(site.url) && !request.url().startsWith("data:")) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await drawn(page);
  return page;
}

/** The editor's text, or the part of it that is selected. Only the lines in view are in the page. */
function readEditor(page, onlySelection) {
  return page.locator(".cm-content").evaluate((content, onlySelection) => {
    const { state } = content.cmTile.view;
    const { from, to } = state.selection.main;
    return onlySelection ? state.sliceDoc(from, to) : state.sliceDoc();
  }, onlySelection);
}
export const editorText = (page) => readEditor(page, false);
export const selectedText = (page) => readEditor(page, true);

export async function replaceText(page, text, awaitedNode) {
  await page.getByRole("textbox").press("ControlOrMeta+a");
  await page.getByRole("textbox").evaluate((content, text) => {
    const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
    paste.clipboardData.setData("text/plain", text);
    content.dispatchEvent(paste);
  }, text);
  if (awaitedNode) await node(page, awaitedNode).waitFor();
}

/** Puts the cursor at the end of a line, which counts from 1. */
export async function goToLine(page, line) {
  await page.getByRole("textbox").press("ControlOrMeta+Home");
  for (let at = 1; at < line; at++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
}

export function openFile(page, name, content) {
  return page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function download(page, button) {
  const press = () => page.getByRole("button", { name: button }).click();
  if (!inFirefox) {
    const [file] = await Promise.all([page.waitForEvent("download"), press()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }
  await page.evaluate(() => delete window.downloaded);
  await press();
  await until(() => page.evaluate(() => "downloaded" in window));
  const { name, url } = await page.evaluate(() => window.downloaded);
  return { name, bytes: Buffer.from(url.split(",")[1], "base64") };
}

export async function copyLink(page) {
  await page.evaluate(() => document.querySelector("#toast").replaceChildren());
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText(/It holds the/).waitFor();
  return page.evaluate(() => location.href);
}

/** The page's security policy keeps Playwright's waitForFunction from running in Firefox. */
export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, `never came true: ${holds}`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}

/** Does something, and waits for the drawing that follows. */
export async function redraw(page, action) {
  const old = await page.locator("#sheet").elementHandle();
  await action();
  await until(() => old.evaluate((sheet) => sheet.id === ""));
}

/** The centre of each node in the drawing, in points, by name. */
export function positions(page) {
  return page.locator("#sheet .node").evaluateAll((groups) =>
    Object.fromEntries(
      groups.map((group) => {
        const { x, y, width, height } = group.getBBox();
        return [group.querySelector("title").textContent, [x + width / 2, y + height / 2]];
      }),
    ),
  );
}

/** The names of the nodes that lie elsewhere by more than rounding. */
export function moved(before, after) {
  assert.deepEqual(Object.keys(after), Object.keys(before));
  const way = (name) => Math.hypot(...before[name].map((value, axis) => value - after[name][axis]));
  return Object.keys(before).filter((name) => way(name) > 0.1);
}
