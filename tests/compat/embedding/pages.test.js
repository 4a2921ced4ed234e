// sugi inside pages, in Chromium: the examples, other programs by an alias, and inlined SVG.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Graphviz as Peer } from "@hpcc-js/wasm-graphviz";
import { instance } from "sugi";
import { Graphviz } from "sugi/hpcc";
import { build } from "vite";
import { launchBrowser, serveFolder } from "../../support/browser.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const EXAMPLES = pathOf("../../../examples/web");
const [WHITE, DARK] = ["rgb(255, 255, 255)", "rgb(28, 28, 28)"];

const sugi = await instance();
const browser = await launchBrowser();
after(() => browser.close());

/** Opens the folder that `write` fills. An uncaught error in the page fails the test. */
async function open(t, write, path = "") {
  const folder = mkdtempSync(join(tmpdir(), "sugi-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await write(folder);
  const site = await serveFolder(folder);
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    site.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(site.url + path);
  return page;
}

const withVite = (root, settings) => (outDir) =>
  build({ root, logLevel: "error", build: { outDir }, ...settings });
const withFile = (name, text) => (folder) => writeFileSync(join(folder, name), text);
const styleOf = (locator, property) =>
  locator.evaluate((element, name) => getComputedStyle(element)[name], property);

test("React Flow: each edge runs from its handle to its handle", async (t) => {
  const page = await open(t, withVite(join(EXAMPLES, "react-flow")));
  await page.locator(".react-flow__edge-path").nth(3).waitFor({ state: "attached" });
  const misses = await page.evaluate(() => {
    const miss = (path, length, node, handle) => {
      const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
      const box = document
        .querySelector(`[data-nodeid="${node}"][data-handleid="${handle}"]`)
        .getBoundingClientRect();
      return Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2);
    };
    return [
      ["In stock?", "yes", "Paid?"],
      ["In stock?", "no", "Write back"],
      ["Paid?", "yes", "Ship"],
      ["Paid?", "no", "Write back"],
    ].flatMap(([tail, port, head]) => {
      const path = document.querySelector(`[data-id="${tail} ${port}"] .react-flow__edge-path`);
      return [miss(path, 0, tail, port), miss(path, path.getTotalLength(), head, "in")];
    });
  });
  assert.ok(Math.max(...misses) < 1, String(misses));
});

test("VitePress: theme and highlight survive following a link", async (t) => {
  const page = await open(t, (folder) =>
    execFileSync("npx", ["vitepress", "build", "vitepress", "--outDir", folder], {
      cwd: EXAMPLES,
      stdio: "pipe",
    }),
  );
  await page.waitForFunction(() => document.querySelector("#app").__vue_app__);
  await page.evaluate(() => (window.neverReloaded = true));
  await page.getByRole("link", { name: "bake it" }).click();
  const node = (name) => page.locator(".graph .node", { hasText: name });
  await node("butter").hover();
  assert.ok(await page.evaluate(() => window.neverReloaded));
  assert.deepEqual(
    [await styleOf(node("dough"), "opacity"), await styleOf(node("slice"), "opacity")],
    ["0.2", "1"],
  );

  const background = page.locator(".graph polygon").first();
  assert.equal(await styleOf(background, "fill"), WHITE);
  await page.getByRole("switch").first().click();
  assert.equal(await styleOf(background, "fill"), DARK);
});

test("d3-graphviz and rehype-graphviz switch by an alias", async (t) => {
  const alias = { "@hpcc-js/wasm/graphviz": "sugi/hpcc" };
  const page = await open(t, withVite(pathOf("aliased"), { resolve: { alias } }));
  await page.waitForFunction(() => window.graphviz);
  const later = "digraph { a -> c -> b; a -> b; c [shape=box, label=<x <b>y</b>>] }";
  const { heights, names, label, html } = await page.evaluate(async (later) => {
    const { graphviz, transition, rehype, rehypeGraphviz } = window;
    const renderer = graphviz("#graph", { useWorker: false });
    await new Promise((done) => renderer.renderDot("digraph { a -> b }", done));
    const heights = new Set();
    const note = () => heights.add(document.querySelector(".node ellipse").getAttribute("cy"));
    const watcher = new MutationObserver(note);
    watcher.observe(document.body, { subtree: true, attributes: true });
    await new Promise((done) =>
      renderer.transition(() => transition().duration(1500)).renderDot(later, done),
    );
    const code = '<pre><code class="language-dot">graph { a }</code></pre>';
    return {
      heights: [...heights].map(Number),
      names: [...document.querySelectorAll(".node title")].map((title) => title.textContent).sort(),
      label: [...document.querySelectorAll("tspan")].map((run) => run.textContent),
      html: String(await rehype().use(rehypeGraphviz).process(code)),
    };
  }, later);
  const { nodes, height } = sugi.renderGeometry(later);
  assert.ok(heights.length > 2, "the node moves by steps");
  assert.ok(Math.abs(heights.at(-1) - (nodes[0].box.y + 18 - height)) < 0.01);
  assert.deepEqual(
    [names, label],
    [
      ["a", "b", "c"],
      ["x ", "y"],
    ],
  );
  assert.match(html, /\(sugi [^]*<ellipse/);
});

test("sugi/hpcc throws errors, and sizes images as @hpcc-js/wasm does", async () => {
  const graphviz = await Graphviz.load();
  assert.deepEqual([graphviz.version(), graphviz.dot("")], ["2.43.0", ""]);
  assert.throws(() => graphviz.dot("graph {\n -- }"), /syntax error in line 2/);
  assert.throws(() => graphviz.layout("graph {}", "svg", "neato"), /layered/);

  const peer = await Peer.load();
  for (const size of ["300", "300px", "2in"]) {
    const dot = `graph { a [shape=box, label="", image="${size}.png"] }`;
    const images = [{ path: `${size}.png`, width: size, height: size }];
    const [own, expected] = [graphviz, peer].map(
      (one) => JSON.parse(one.dot(dot, "json", { images })).objects[0].width * 72,
    );
    assert.ok(Math.abs(own - expected) < 1, `${size}: ${own} and ${expected}`);
  }
});

test("a classic script draws, and a canvas measures what the SVG shows", async (t) => {
  const page = await open(t, withFile("index.html", "<!doctype html><body>"));
  await page.addScriptTag({ path: pathOf("node_modules/sugi/sugi.global.js") });
  const [measured, shown] = await page.evaluate(async () => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const measureText = ({ text, cssFont }) => ((context.font = cssFont), context.measureText(text).width);
    const dot = 'graph { "a running total" [shape=plain, fontname="Courier-Bold", fontsize=40] }';
    const viz = await window.sugi.instance();
    document.body.append(viz.renderSVGElement(dot, { measureText }));
    return [
      viz.renderGeometry(dot, { measureText }).width,
      document.querySelector("text").getComputedTextLength(),
    ];
  });
  assert.ok(Math.abs(measured / shown - 1) < 0.02, `${measured} and ${shown}`);
});

for (const compact of [false, true]) {
  test(`a line of mixed runs flows in the viewer's font${compact ? ", in compact SVG" : ""}`, async (t) => {
    const label = 'the kiln holds <b>all the pots</b> at 900<sup>o</sup> <font color="red">or more</font>';
    const dot = `graph { compact=${compact}; a [shape=box, label=<${label}>] }`;
    // Three times as wide as any font of the browser.
    const svg = sugi.renderString(dot, { format: "svg_inline", measureText: ({ text }) => 21 * text.length });
    const page = await open(t, withFile("index.html", `<!doctype html>${svg}`));
    const boxOf = (element) => element.getBoundingClientRect().toJSON();
    const runs = await Promise.all((await page.locator("tspan").all()).map((run) => run.evaluate(boxOf)));
    assert.equal(runs.length, 6);
    runs
      .slice(1)
      .forEach((run, i) => assert.ok(Math.abs(run.left - runs[i].right) < 2, `before run ${i + 1}`));
    const box = await page.locator(".node :is(polygon, path)").evaluate(boxOf);
    assert.ok(Math.abs(runs[0].left - box.left - (box.right - runs[5].right)) < 3, "the line is centred");
    assert.ok(runs[3].bottom < runs[2].bottom - 3 && Math.abs(runs[5].bottom - runs[0].bottom) < 0.1);
    assert.equal(await styleOf(page.locator("tspan").last(), "fill"), "rgb(255, 0, 0)");
  });
}

test("theme=auto follows the page when inlined, and else the system", async (t) => {
  const svg = sugi.renderString("graph { theme=auto; a }", { format: "svg_inline" });
  const inlined = ["dark", "light", "light dark"].map(
    (scheme) => `<div style="color-scheme: ${scheme}">${svg}</div>`,
  );
  const page = await open(t, withFile("index.html", `<!doctype html>${inlined.join("")}`));
  const alone = await open(t, withFile("a.svg", svg), "a.svg");
  for (const [colorScheme, expected] of Object.entries({ light: WHITE, dark: DARK })) {
    await Promise.all([page, alone].map((one) => one.emulateMedia({ colorScheme })));
    const backgrounds = [...(await page.locator("polygon").all()), alone.locator("polygon")];
    assert.deepEqual(await Promise.all(backgrounds.map((one) => styleOf(one, "fill"))), [
      DARK,
      WHITE,
      expected,
      expected,
    ]);
  }
});
