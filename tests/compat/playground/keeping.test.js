// Drafts, links and Stay put.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import {
  copyLink,
  download,
  drawn,
  editorText,
  goToLine,
  moved,
  node,
  open,
  positions,
  redraw,
  replaceText,
  site,
  until,
} from "./driver.js";

async function reload(page) {
  await page.reload();
  await drawn(page);
}

async function openDraft(page, text) {
  await page.getByRole("button", { name: "Drafts" }).click();
  await page.locator("#draft-list .draft", { hasText: text }).click();
}

test("what was typed just before a reload is kept, and Undo then leaves it alone", async (t) => {
  const page = await open(t);
  await goToLine(page, 14);
  await page.keyboard.type(" Basket -> Wishes");
  const typed = await editorText(page);
  await reload(page);
  await node(page, "Wishes").waitFor();
  await page.getByRole("textbox").press("ControlOrMeta+z");
  assert.equal(await editorText(page), typed);
  assert.equal((await download(page, "Download SVG")).name, "services.svg");
});

test("work that an example or a paste replaced can be reopened after a reload, or deleted", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph oaks { acorn }", "acorn");
  await page.getByRole("switch", { name: "Compact" }).click();
  await replaceText(page, "digraph firs { cone }", "cone");
  await page.getByLabel("Examples").selectOption({ label: "State machine" });
  const example = await editorText(page);
  await reload(page);
  assert.equal(await editorText(page), example);

  await openDraft(page, "acorn");
  await node(page, "acorn").waitFor();
  assert.ok(await page.getByRole("switch", { name: "Compact" }).isChecked());
  await page.getByRole("button", { name: "Drafts" }).click();
  assert.deepEqual(await page.locator("#draft-list b").allTextContents(), ["firs", "oaks"]);
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).first().click();
  await reload(page);
  await page.getByRole("button", { name: "Drafts" }).click();
  assert.deepEqual(await page.locator("#draft-list b").allTextContents(), ["oaks"]);
});

test("two tabs that edit one draft both keep their work", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph {\n  both\n}", "both");
  const other = await page.context().newPage();
  await other.goto(site.url);
  await drawn(other);
  await openDraft(other, "both");
  for (const [tab, name] of [
    [other, "right"],
    [page, "left"],
  ]) {
    await tab.bringToFront();
    await goToLine(tab, 2);
    await tab.keyboard.type(` ${name}`);
    await node(tab, name).waitFor();
  }
  await page.getByRole("button", { name: "Drafts" }).click();
  assert.deepEqual(await page.locator("#draft-list code").allTextContents(), [
    "both left\n}",
    "both right\n}",
  ]);
});

test("a draft that the browser has no room for is announced, and no other is given up", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { early }", "early");
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await replaceText(page, `digraph { late } // ${"x".repeat(5000)}`);
  await page.getByText("This browser cannot keep the draft").waitFor();
  await openDraft(page, "early");
  await node(page, "early").waitFor();
});

test("with Stay put, a space moves nothing, before and after an edit", async (t) => {
  const page = await open(t);
  await goToLine(page, 14);
  for (const edit of [" Search -> Orders", ""]) {
    const before = await positions(page);
    await page.keyboard.type(" ");
    await copyLink(page);
    assert.deepEqual(moved(before, await positions(page)), []);
    await goToLine(page, 14);
    await page.keyboard.type(edit);
    await page.getByText("16 edges").waitFor();
    await copyLink(page);
  }
});

test("a link and a reload give the drawing that Stay put made", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { root -> oak; root -> elm }", "oak");
  await replaceText(page, "digraph { root -> elm; root -> oak; elm -> twig }", "twig");
  const before = await positions(page);
  assert.ok(before.oak[0] < before.elm[0], "a fresh layout has elm on the left");

  const other = await open(t, { url: await copyLink(page) });
  assert.deepEqual(moved(before, await positions(other)), []);
  await redraw(other, () => other.getByRole("button", { name: "Dark page" }).click());
  await reload(other);
  assert.deepEqual(moved(before, await positions(other)), []);
  await reload(page);
  assert.deepEqual(moved(before, await positions(page)), []);
});

test("a link holds nothing that was deleted from the text", async (t) => {
  const page = await open(t);
  const contents = (url) => {
    const fields = new URLSearchParams(url.split("#")[1]);
    return ["dot", "layout"]
      .filter((name) => fields.has(name))
      .map((name) => String(inflateRawSync(Buffer.from(fields.get(name), "base64url"))));
  };
  for (const [text, parts] of [
    ["digraph { shown }", 2],
    ["digraph { shown -> }", 1],
  ]) {
    await replaceText(page, "digraph { shown -> secret }", "secret");
    await replaceText(page, text);
    const held = contents(await copyLink(page));
    assert.equal(held.length, parts);
    assert.doesNotMatch(held.join(), /secret/);
  }
});

test("the address follows the text, and opens though its layout is cut short", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { seed -> shoot }", "shoot");
  await until(() => page.evaluate(() => location.hash.includes("&layout=")));
  const other = await open(t, { url: (await page.evaluate(() => location.href)).slice(0, -20) });
  assert.equal(await editorText(other), "digraph { seed -> shoot }");
});
