// The npm calls that the manual of release 0.1.0 shows, and what users stored with its package and playground.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, serveFolder } from "../support/browser.js";
import { HAS_WEBASSEMBLY, install, pack } from "../support/npm.js";

const BUILT = new URL("../../build-wasm/", import.meta.url);
const { instance, version, formats, engines, graphvizVersion } = await import(
  new URL("npm/lib/index.js", BUILT)
);
const sugi = await instance();

const stored = (name) => readFileSync(new URL(`0.1.0/${name}`, import.meta.url), "utf8");
const svgOf = (input, options) => sugi.renderString(input, { format: "svg", ...options });

async function openPage(t, path) {
  const site = await serveFolder(fileURLToPath(BUILT));
  const browser = await launchBrowser();
  t.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(site.url + path);
  return page;
}

test("0.1.0: the exports and the methods", () => {
  assert.match(version, /^\d+\.\d+\.\d+$/);
  assert.deepEqual([engines, graphvizVersion], [["dot"], "2.43.0"]);
  for (const format of "canon cmapx cmapx_np dot dot_json gv imap json json0 plain plain-ext svg xdot".split(
    " ",
  ))
    assert.ok(formats.includes(format), format);

  const dot = "digraph { seed -> tree }";
  assert.deepEqual(sugi.render(dot), { status: "success", output: sugi.renderString(dot), errors: [] });
  assert.match(sugi.renderString(new TextEncoder().encode(dot)), /^digraph[^]*pos=/);
  assert.equal(sugi.renderFormats(dot, ["svg", "dot"]).output.svg, svgOf(dot));
  assert.equal(sugi.renderJSON(dot).objects[1].name, "tree");

  const { status, output, errors } = sugi.render("digraph {\n a -> }");
  assert.deepEqual([status, output], ["failure", undefined]);
  assert.deepEqual({ ...errors[0], message: "" }, { level: "error", message: "", line: 2, column: 7 });
  assert.throws(() => sugi.renderString("digraph {"), /syntax error/);
  assert.throws(() => sugi.render(7), TypeError);
});

test("0.1.0: a graph object", () => {
  const svg = svgOf({
    name: "g",
    directed: true,
    strict: true,
    graphAttributes: { rankdir: "LR" },
    nodeAttributes: { shape: "box" },
    nodes: [{ name: "a", attributes: { label: { html: "<b>A</b>" } } }],
    edges: [{ tail: "a", head: "b", attributes: { color: "red" } }],
    subgraphs: [{ name: "cluster_c", nodes: [{ name: "b" }] }],
  });
  for (const part of ['font-weight="bold"', 'stroke="red"', "<title>cluster_c<", "<title>g<"])
    assert.ok(svg.includes(part), part);
});

test("0.1.0: the options", () => {
  const dot = 'digraph { a -> b; a [URL="javascript:go()"] }';
  const colours = {
    graphAttributes: { bgcolor: "azure" },
    nodeAttributes: { color: "red" },
    edgeAttributes: { color: "blue" },
  };
  assert.match(svgOf(dot, { ...colours, engine: "dot" }), /azure[^]*red[^]*blue/);
  assert.doesNotMatch(svgOf(dot), /javascript/);
  assert.match(svgOf(dot, { allowScriptUrls: true }), /javascript/);
  assert.match(sugi.renderString(dot, { format: "plain", yInvert: true }), /node a \S+ 0.25 /);
  assert.match(
    svgOf('graph { a [image="i"] }', { images: [{ name: "i", width: "2in", height: 9 }] }),
    /"144px"/,
  );
  assert.match(svgOf("graph { a [shape=plain] }", { measureText: () => 300 }), /<svg width="308pt"/);
  assert.equal(sugi.render(dot, { engine: "neato" }).status, "failure");
  const limits =
    "inputBytes nodes edges impliedEdges subgraphs attributes nesting tableCells coordinate expandedBytes marks";
  assert.equal(
    svgOf(dot, { limits: Object.fromEntries(limits.split(" ").map((n) => [n, 1e5])) }),
    svgOf(dot),
  );
  assert.equal(sugi.render(dot, { limits: { nodes: 1 } }).status, "failure");
});

test("0.1.0: stored drawings for `like`", () => {
  const graph = stored("like/graph.dot");
  const inReadingOrder = ({ objects }) =>
    objects
      .filter(({ pos }) => pos)
      .map(({ name, pos }) => [name, ...pos.split(",").map(Number)])
      .sort((a, b) => b[2] - a[2] || a[1] - b[1])
      .map(([name]) => name);
  const earlier = inReadingOrder(JSON.parse(stored("like/earlier.json")));
  assert.notDeepEqual(inReadingOrder(sugi.renderJSON(graph)), earlier);
  for (const format of ["json", "json0", "dot", "xdot"]) {
    const like = stored(`like/earlier.${format}`);
    assert.deepEqual(inReadingOrder(sugi.renderJSON(graph, { like })), earlier, format);
  }
});

test("0.1.0: the flags of `npx sugi`", () => {
  const flags =
    "-Tsvg -Gbgcolor=azure -Ncolor=red -Ecolor=blue -Afontsize=9 -Kneato --layered -y -q --effort 2";
  const more = "--limit nodes=99 --drop-script-urls --like like/earlier.json like/graph.dot";
  const cwd = new URL("0.1.0", import.meta.url);
  const { sugi, ...others } = pack();
  const project = install(HAS_WEBASSEMBLY ? [sugi] : [sugi, ...Object.values(others)]);
  const words = ["--offline", "--prefix", project, "sugi", ...`${flags} ${more}`.split(" ")];
  const svg = execFileSync("npx", words, { cwd, encoding: "utf8" });
  assert.match(svg, /azure[^]*red[^]*font-size="9.00"[^]*blue/);
});

test("0.1.0: `renderSVGElement`, from the package's lib folder without a bundler", async (t) => {
  const page = await openPage(t, "npm/package.json");
  const text = await page.evaluate(async () => {
    const sugi = await (await import("/npm/lib/index.js")).instance();
    const svg = sugi.renderSVGElement({ edges: [{ tail: "seed", head: "tree" }] });
    return svg instanceof SVGSVGElement && svg.querySelector(".node text").textContent;
  });
  assert.equal(text, "seed");
});

test("0.1.0: a playground link opens with its text and every switch", async (t) => {
  const { fragment, source } = JSON.parse(stored("link.json"));
  const page = await openPage(t, `playground/${fragment}`);
  await page.locator("#sheet").getByText("杉 & 🌲", { exact: true }).last().waitFor();
  assert.equal((await page.getByRole("textbox").innerText()).trim(), source.trim());
  const form = await page.evaluate(() =>
    Object.fromEntries(new FormData(document.querySelector("#settings"))),
  );
  assert.deepEqual(form, { fold: "on", maxwidth: "480", accessible: "on", compact: "on", theme: "dark" });
});
