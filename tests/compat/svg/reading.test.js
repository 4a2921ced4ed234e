// highlight, theme, accessible and compact, as Chromium shows them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { accessibilityViolations, launchBrowser, serveFolder } from "../../support/browser.js";

const SUGI = resolve(process.env.SUGI ?? "build/sugi");
const ALL = ["highlight", "theme=auto", "accessible", "compact"];

const GRAPH = `digraph Shop {
  node [shape=box]
  subgraph cluster_back { label="Back office"; Node2; Node3 }
  Node1 [label="Front desk", URL="desk.html"]
  Node2 [label=Stock, style=filled, fillcolor=gold, fontcolor=navy]
  Node3 [label="{Ledger|+ add()}", shape=record]
  Node4 [label=<<b>Ar</b>chive>, shape=ellipse, style=filled, fillcolor="white:pink"]
  Node5 [label=Roof, color=green, tooltip=" "]
  Node1 -> Node2 [label=asks]
  Node2 -> Node3 [color=midnightblue, style=dashed, penwidth=2]
  Node3 -> Node4 [dir=back, URL="edge.html"]
  Node1 -> Node5 [style=invis]
}`;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const draw = (source, features) =>
  execFileSync(SUGI, ["-Tsvg", ...features.map((feature) => `-G${feature}`)], {
    input: source,
    encoding: "utf8",
    maxBuffer: 1e8,
  });

/** A page with the drawings inlined, each in a <figure>, in a part that follows the reader's scheme. */
async function show(t, ...drawings) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 1400 } });
  t.after(() => page.close());
  const figures = drawings.map((svg) => `<figure>${svg.slice(svg.indexOf("<svg"))}</figure>`);
  const main = `<main style="color-scheme: light dark"><h1>Test</h1>${figures.join("")}</main>`;
  await page.setContent(`<!doctype html><html lang="en"><title>Test</title>${main}`);
  return page;
}

const group = (within, title) => within.locator(`xpath=.//*[name()="g"][*[name()="title"]="${title}"]`);

const styleOf = (element, property) =>
  element.first().evaluate((found, name) => globalThis.getComputedStyle(found)[name], property);

/** The titles of the nodes and edges that are not dimmed. */
const lit = (within) =>
  within.locator(".node, .edge").evaluateAll((groups) =>
    groups
      .filter((found) => globalThis.getComputedStyle(found).opacity === "1")
      .map((found) => found.querySelector("title")?.textContent)
      .sort(),
  );

/** Points a little beside the middle of the line, as a hand would. */
async function pointAtEdge(page, edge) {
  const { x, y } = await edge
    .locator("path")
    .first()
    .evaluate((path) => {
      const onScreen = () =>
        path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
      globalThis.scrollBy(onScreen().x - 500, onScreen().y - 500);
      return { x: onScreen().x, y: onScreen().y };
    });
  await page.mouse.move(x - 3, y);
}

const channels = (colour) =>
  colour
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);

function luminance(colour) {
  const [red, green, blue] = channels(colour).map((value) =>
    value <= 10 ? value / 3294 : (value / 269 + 0.0521) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours) {
  const [darker, lighter] = colours.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

const backgroundOf = (within) => styleOf(within.locator("polygon, path"), "fill");

for (const features of [["highlight"], ALL]) {
  test(`pointing brings out the neighbours (${features})`, async (t) => {
    const page = await show(t, draw(GRAPH, features));
    assert.equal((await lit(page)).length, 8);
    await group(page, "Node2").hover();
    assert.deepEqual(await lit(page), ["Node1", "Node1->Node2", "Node2", "Node2->Node3", "Node3"]);
    assert.equal(await styleOf(group(page, "Node4"), "opacity"), "0.2");
    await group(page, "Node5").hover({ position: { x: 8, y: 8 } });
    assert.deepEqual(await lit(page), ["Node5"]);
    await pointAtEdge(page, group(page, "Node2->Node3"));
    assert.deepEqual(await lit(page), ["Node2", "Node2->Node3", "Node3"]);
    await page.mouse.move(0, 0);
    assert.equal((await lit(page)).length, 8);
  });

  test(`the keyboard reaches each node once (${features})`, async (t) => {
    const page = await show(t, draw(GRAPH, features));
    const stops = {};
    for (let press = 0; press < 6; ++press) {
      await page.keyboard.press("Tab");
      stops[await page.locator(":is(.node, .edge):focus-within > title").textContent()] = await lit(page);
    }
    assert.deepEqual(Object.keys(stops).sort(), [
      "Node1",
      "Node2",
      "Node3",
      "Node3->Node4",
      "Node4",
      "Node5",
    ]);
    assert.deepEqual(stops.Node1, ["Node1", "Node1->Node2", "Node2"]);
    assert.deepEqual(stops.Node4, ["Node3", "Node3->Node4", "Node4"]);
  });
}

test("a click on an edge keeps its highlight while the page scrolls", async (t) => {
  const page = await show(t, draw(GRAPH.replace("node [", "ranksep=8 node ["), ["highlight"]));
  await pointAtEdge(page, group(page, "Node2->Node3"));
  await page.mouse.down();
  await page.mouse.up();
  await page.mouse.move(990, 10);
  await page.mouse.wheel(0, 500);
  assert.deepEqual(await lit(page), ["Node2", "Node2->Node3", "Node3"]);
});

for (const features of [["highlight"], ALL]) {
  test(`dimmed edges stay pale however many overlap (${features})`, async (t) => {
    const edges = 'a -> b [pos="e,27,36 27,200 27,150 27,100 27,46"]'.repeat(15);
    const source = `digraph { edge [penwidth=4] a [pos="27,218"] b [pos="27,18"] c [pos="200,18"] ${edges} }`;
    const page = await show(
      t,
      execFileSync(SUGI, ["-n2", "-Tsvg", ...features.map((name) => `-G${name}`)], {
        input: source,
        encoding: "utf8",
      }),
    );
    const [top, foot] = [await group(page, "a").boundingBox(), await group(page, "b").boundingBox()];
    const clip = {
      x: top.x,
      y: top.y + top.height + 5,
      width: top.width,
      height: foot.y - top.y - top.height - 8,
    };
    const darkest = async () =>
      page.evaluate(
        async (bytes) => {
          const image = await globalThis.createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const context = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
          context.drawImage(image, 0, 0);
          return context.getImageData(0, 0, image.width, image.height).data.reduce((a, b) => Math.min(a, b));
        },
        [...(await page.screenshot({ clip }))],
      );
    assert.equal(await darkest(), 0);
    await group(page, "c").hover();
    assert.ok(Math.abs((await darkest()) - 204) <= 2);
  });
}

test("highlighting is exact among 500 nodes", async (t) => {
  const edges = Array.from({ length: 499 }, (_, child) => `n${child >> 2} -> n${child + 1}`);
  const page = await show(t, draw(`digraph { ${edges.join(";")} }`, ["highlight"]));
  await group(page, "n30").hover();
  const children = [121, 122, 123, 124].flatMap((child) => [`n${child}`, `n30->n${child}`]);
  assert.deepEqual(await lit(page), ["n7", "n7->n30", "n30", ...children].sort());
  await pointAtEdge(page, group(page, "n124->n499"));
  assert.deepEqual(await lit(page), ["n124", "n124->n499", "n499"]);
});

for (const features of [["theme=auto"], ALL]) {
  test(`colours follow the reader's scheme (${features})`, async (t) => {
    const page = await show(t, draw(GRAPH, features));
    const paints = async () => ({
      background: await backgroundOf(page),
      text: await styleOf(group(page, "Node1").locator("text"), "fill"),
      gold: await backgroundOf(group(page, "Node2")),
      navy: await styleOf(group(page, "Node2").locator("text"), "fill"),
      line: await styleOf(group(page, "Node2->Node3").locator("path"), "stroke"),
      stop: await styleOf(page.locator("stop"), "stopColor"),
    });
    assert.deepEqual(Object.values(await paints()).map(channels), [
      [255, 255, 255],
      [0, 0, 0],
      [255, 215, 0],
      [0, 0, 128],
      [25, 25, 112],
      [255, 255, 255],
    ]);
    await page.emulateMedia({ colorScheme: "dark" });
    const dark = await paints();
    assert.ok(luminance(dark.background) < 0.05 && luminance(dark.stop) < 0.1);
    assert.ok(contrast(dark.text, dark.background) >= 4.5);
    assert.ok(contrast(dark.navy, dark.gold) >= 4.5);
    assert.ok(contrast(dark.line, dark.background) >= 3);
    const [red, green, blue] = channels(dark.gold);
    assert.ok(red > green && green > blue, "gold keeps its hue");
    assert.equal(await styleOf(page.locator("html"), "colorScheme"), "normal");
  });
}

test("drawings in one page leave each other alone", async (t) => {
  const other = GRAPH.replace("gold", "tomato").replace("white:pink", "blue:green");
  const page = await show(t, draw(GRAPH, ALL), draw(GRAPH, ALL), draw(other, ["compact"]), draw(GRAPH, []));
  await page.emulateMedia({ colorScheme: "dark" });
  const [first, twin, compact, plain] = await page.locator("figure").all();
  await group(first, "Node5").hover();
  assert.deepEqual(await lit(first), ["Node5"]);
  for (const figure of [twin, compact, plain]) assert.equal((await lit(figure)).length, 8);
  for (const figure of [compact, plain]) assert.equal(await backgroundOf(figure), "rgb(255, 255, 255)");
  assert.equal(await backgroundOf(group(compact, "Node2")), "rgb(255, 99, 71)");
  const gradients = [first, compact, plain].map((figure) =>
    figure.locator("linearGradient").getAttribute("id"),
  );
  assert.equal(new Set(await Promise.all(gradients)).size, 3);
});

for (const features of [["accessible"], ALL]) {
  test(`a screen reader hears labels, and no ids (${features})`, async (t) => {
    const page = await show(t, draw(GRAPH, features));
    const session = await page.context().newCDPSession(page);
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const heard = nodes
      .filter((node) => !node.ignored)
      .map((node) => [node.role, node.name, node.description].map((part) => part?.value).join("|"));
    for (const line of [
      "graphics-document|Shop|",
      "group|5 nodes, 3 edges|",
      "image|Back office|Cluster",
      "group|Front desk; points to Stock (asks)|Node",
      "link|Front desk|",
      "image|Stock; points to Ledger|Node in Back office; pointed to by Front desk (asks)",
      "image|Archive; points to Ledger|Node",
      "image|Ledger + add()|Node in Back office; pointed to by Stock, Archive",
      "link|Archive to Ledger|",
    ]) {
      assert.ok(
        heard.some((said) => said.startsWith(line)),
        `${line} is not among\n${heard.join("\n")}`,
      );
    }
    assert.doesNotMatch(heard.join("\n"), /Node\d|cluster_/);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await accessibilityViolations(page), []);
    }
  });
}

/** The share of inked pixels in which two PNGs differ visibly. */
const difference = (page, pictures) =>
  page.evaluate(
    async (encoded) => {
      const [a, b] = await Promise.all(
        encoded.map(async (text) => {
          const bitmap = await globalThis.createImageBitmap(
            new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]),
          );
          const context = new globalThis.OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
          context.drawImage(bitmap, 0, 0);
          return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
        }),
      );
      return (
        a.filter((value, at) => Math.abs(value - b[at]) > 48).length / a.filter((value) => value < 255).length
      );
    },
    pictures.map((picture) => picture.toString("base64")),
  );

test("compact SVG shows the same pixels", async (t) => {
  const pictures = [];
  let page;
  for (const svg of [
    draw(GRAPH, []),
    draw(GRAPH, ["compact"]),
    draw(GRAPH.replace("dashed", "dotted"), ["compact"]),
  ]) {
    page = await show(t, svg);
    pictures.push(await page.locator("svg").screenshot());
  }
  const [full, compact, changed] = pictures;
  assert.ok((await difference(page, [full, compact])) < 0.001);
  assert.ok((await difference(page, [full, changed])) > 0.001, "the comparison sees a changed line");
});

test("compact SVG is at most half the size", () => {
  const nodes = Array.from(
    { length: 40 },
    (_, n) => `Node${n} [label="file${n}.hpp", URL="file${n}.html", tooltip=" "]`,
  );
  const edges = Array.from({ length: 80 }, (_, n) => `Node${n >> 2} -> Node${20 + ((n * 7) % 20)}`);
  const source = `digraph { node [shape=box, fontname=Helvetica]; edge [color=midnightblue]; ${[...nodes, ...edges].join(";")} }`;
  assert.ok(draw(source, ["compact"]).length <= 0.5 * draw(source, []).length);
});

test("all four survive Doxygen's INTERACTIVE_SVG", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "sugi-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const parts = Array.from({ length: 9 }, (_, n) => `part_number_${n}.h`);
  for (const part of parts) writeFileSync(join(folder, part), "/// @file\n");
  writeFileSync(join(folder, "all.h"), `/// @file\n${parts.map((part) => `#include "${part}"\n`).join("")}`);
  symlinkSync(SUGI, join(folder, "dot"));
  execFileSync("doxygen", ["-"], {
    cwd: folder,
    input: `QUIET=YES\nHAVE_DOT=YES\nDOT_PATH="${folder}"\nDOT_IMAGE_FORMAT=svg\nINTERACTIVE_SVG=YES\nGENERATE_LATEX=NO`,
    env: { ...process.env, SUGI_FLAGS: ALL.map((feature) => `-G${feature}`).join(" ") },
  });
  assert.match(readFileSync(join(folder, "html/all_8h__incl.svg"), "utf8"), /id="viewport"/);

  const server = await serveFolder(join(folder, "html"));
  t.after(() => server.close());
  const page = await browser.newPage({ colorScheme: "dark" });
  t.after(() => page.close());
  await page.goto(`${server.url}all_8h.html`);
  const drawing = page.frameLocator('iframe[src="all_8h__incl.svg"]');
  const node = drawing.locator('.node[aria-label="part_number_3.h"]');
  await node.hover();
  assert.equal((await lit(drawing)).length, 3);
  assert.ok(luminance(await styleOf(node.locator("text"), "fill")) > 0.5);
  assert.equal(await styleOf(node.locator("text"), "fontSize"), "10px");
  const links = await drawing.locator(".node a").evaluateAll((all) => all.map((link) => link.href.baseVal));
  assert.deepEqual(
    links.filter(Boolean).sort(),
    parts.map((_, n) => `part__number__${n}_8h.html`),
  );
});
