import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runnerImport } from "vite";
import { instance } from "../../../build-wasm/npm/lib/index.js";
import { editorText, open, replaceText, until } from "./driver.js";

const offers = (page) => page.getByRole("listbox").getByRole("option");
/** The editor takes no choice from a list that has only just opened. */
const READING_MS = 200;

async function offersAfter(page, text) {
  await replaceText(page, text);
  await page.keyboard.press("Control+Space");
  await offers(page).first().waitFor();
  return offers(page).allTextContents();
}

test("the names on offer suit the statement", async (t) => {
  const page = await open(t);
  const telling = ["rankdir", "rank", "pencolor", "shape", "arrowhead"];
  for (const [text, expected] of [
    ["digraph { ", ["rank", "rankdir"]],
    ["digraph { a -> b; GRAPH [", ["rank", "rankdir"]],
    ["digraph { subgraph cluster_x { graph [", ["pencolor", "rank", "rankdir"]],
    ["digraph { { ", ["rank"]],
    ['digraph { a -> b\n c [label="]->", ', ["shape"]],
    ["digraph { a -> b node [label=<<b>[</b>>] [", ["shape"]],
    ["digraph { a:p -> { b c } /* ; */ [", ["arrowhead"]],
    ["graph { a -- subgraph s { b } [", ["arrowhead"]],
    ["graph { edge [", ["arrowhead"]],
  ]) {
    const names = await offersAfter(page, text);
    assert.deepEqual(
      names.filter((name) => telling.includes(name)),
      expected,
      text,
    );
  }
});

test("values are offered for the attribute and the kind", async (t) => {
  const page = await open(t);
  assert.deepEqual(await offersAfter(page, "digraph { lanes="), ["across", "false", "true"]);
  assert.deepEqual(await offersAfter(page, "digraph { theme="), ["auto", "dark", "light"]);
  assert.ok((await offersAfter(page, 'digraph { a [style="rounded,')).includes("filled"));
  assert.ok(!(await offersAfter(page, "digraph { a -> b [style=")).includes("filled"));
  assert.ok((await offersAfter(page, "digraph { a [fillcolor=midn")).includes("midnightblue"));
});

test("typing completes a name, with the manual's help, and then its value", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { a [");
  await page.keyboard.type("regul");
  const help = await page.locator(".cm-completionInfo", { hasText: "as wide as" }).textContent();
  assert.ok(
    readFileSync("docs/attributes.md", "utf8").replaceAll("`", "").includes(`| regular | N | ${help} |`),
  );
  await page.waitForTimeout(READING_MS);
  await page.keyboard.press("Enter");
  await until(async () => String(await offers(page).allTextContents()) === "false,true");
  await page.keyboard.type("t");
  await page.waitForTimeout(READING_MS);
  await page.keyboard.press("Tab");
  assert.equal(await editorText(page), "digraph { a [regular=true");
});

test("offers never get in the way of a node's name, a label or a comment", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { ");
  await page.keyboard.type("max");
  await offers(page).getByText("width").waitFor();
  await page.waitForTimeout(READING_MS);
  await page.keyboard.press("Enter");
  assert.match(await editorText(page), /^digraph \{ max\n/);

  for (const text of [
    "digraph { a -> ran",
    'digraph { a [label="sha',
    "digraph { a [label=<sha",
    "digraph { // ran",
  ]) {
    await replaceText(page, text);
    await page.keyboard.press("Control+Space");
    await page.waitForTimeout(2 * READING_MS);
    assert.equal(await offers(page).count(), 0, text);
  }
});

test("sugi takes every value on offer without a warning", async () => {
  const { attributesOf } = (await runnerImport("./playground/vocabulary.ts")).module;
  const sugi = await instance();
  const places = {
    G: "graph [$] a",
    C: "clusterdir=true; subgraph cluster_a { graph [$] a }",
    S: "{ graph [$] a }",
    N: "a [$]",
    E: "a -> b [$]",
  };
  const complaints = [];
  for (const [kind, place] of Object.entries(places)) {
    assert.ok(attributesOf(kind).length > 0);
    for (const { name, values } of attributesOf(kind)) {
      for (const value of values) {
        const { errors } = sugi.render(`digraph { ${place.replace("$", `${name}="${value}"`)} }`);
        if (errors.length > 0) complaints.push(`${kind} ${name}=${value}: ${errors[0].message}`);
      }
    }
  }
  assert.deepEqual(complaints, []);
});
