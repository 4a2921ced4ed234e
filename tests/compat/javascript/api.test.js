import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

// The package keeps its memory to itself, so the tests watch its instances being made.
const instances = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    instances.push(this.exports);
  }
};

const PACKAGE = new URL("../../../build-wasm/npm/", import.meta.url);
const sugi = await import(new URL("lib/index.js", PACKAGE));
const viz = await sugi.instance();

const SVG = { format: "svg" };
const native = (input, ...args) => execFileSync(process.env.SUGI, args, { input, encoding: "utf8" });
const nodeNamed = (json, name) => json.objects.find((object) => object.name === name);
const xOf = (json, name) => parseFloat(nodeNamed(json, name).pos);

test("the package describes itself", () => {
  assert.equal(sugi.version, JSON.parse(readFileSync(new URL("package.json", PACKAGE))).version);
  assert.deepEqual([viz.graphvizVersion, viz.engines], ["2.43.0", ["dot"]]);
  for (const format of ["svg", "cmapx", "dot", "xdot", "json", "plain"])
    assert.ok(viz.formats.includes(format));
  const dot = 'digraph { cedar [URL="cedar.html"] }';
  for (const format of sugi.formats) {
    assert.match(viz.renderString(dot, { format }), /cedar/, format);
    assert.equal(viz.renderString(dot, { format }), native(dot, `-T${format}`), format);
  }
});

test("what a page loads is at most 460 KB gzipped", () => {
  const textOf = (path) => readFileSync(new URL(path, PACKAGE), "utf8");
  const modules = new Set(["lib/hpcc.js"]);
  for (const path of modules) {
    for (const [, name] of textOf(path).matchAll(/from"\.\/([\w.-]+)"/g)) modules.add(`lib/${name}`);
  }
  for (const scripts of [[...modules], ["sugi.global.js"]]) {
    const bytes = gzipSync(scripts.map(textOf).join("")).length;
    assert.ok(bytes > 50_000 && bytes <= 460_000, `${bytes} bytes`);
  }
});

test("each method gives what the native program gives", () => {
  const dot = 'digraph { "größe 杉 🌲" -> b [label=x, URL="b.html"] }';
  assert.deepEqual(viz.render(dot), { status: "success", output: native(dot, "-Tdot"), errors: [] });
  assert.equal(viz.renderString(dot, SVG), native(dot, "-Tsvg"));
  assert.equal(viz.renderString(dot, { format: "plain", yInvert: true }), native(dot, "-Tplain", "-y"));
  assert.deepEqual(viz.renderJSON(dot), JSON.parse(native(dot, "-Tjson")));
  assert.deepEqual(viz.renderFormats(dot, ["svg", "cmapx"]).output, {
    svg: native(dot, "-Tsvg"),
    cmapx: native(dot, "-Tcmapx"),
  });
});

test("bytes are read in any encoding that the native program reads", () => {
  const dot = "digraph { größe }";
  assert.equal(viz.renderString(Buffer.from(`\ufeff${dot}`, "utf16le"), SVG), viz.renderString(dot, SVG));
});

test("a graph object means what its DOT means", () => {
  const graph = {
    name: "G",
    strict: true,
    directed: false,
    graphAttributes: { rankdir: "LR" },
    nodeAttributes: { shape: "box" },
    nodes: [
      { name: "a", attributes: { label: { html: "<b>A</b>" }, width: 2, fixedsize: true, color: undefined } },
    ],
    edges: [
      { tail: "a", head: "b", attributes: { label: 'say "hi"' } },
      { tail: "b", head: "a" },
    ],
    subgraphs: [
      { name: "cluster_c", graphAttributes: { label: "C" }, subgraphs: [{ nodes: [{ name: "b" }] }] },
    ],
  };
  const dot = `strict graph G { rankdir=LR; node [shape=box]; a [label=<<b>A</b>>, width=2, fixedsize=true]
    a -- b [label="say \\"hi\\""]; b -- a; subgraph cluster_c { label=C; { b } } }`;
  assert.equal(viz.renderString(graph, SVG), viz.renderString(dot, SVG));
  assert.match(viz.renderString({}, { format: "canon" }), /^digraph/);
});

test("the options' attributes are defaults, which the graph may override", () => {
  const json = viz.renderJSON("digraph { a; node [shape=box]; b }", { nodeAttributes: { shape: "circle" } });
  assert.deepEqual([nodeNamed(json, "a").shape, nodeNamed(json, "b").shape], ["circle", "box"]);
  assert.match(
    viz.renderString("digraph { a }", { ...SVG, graphAttributes: { label: { html: "<i>T</i>" } } }),
    /font-style="italic"[^>]*>T</,
  );
});

test("errors and warnings are values with positions", () => {
  const failure = viz.render('digraph {\n  "🌲" -> -> b\n}');
  assert.deepEqual([failure.status, failure.output], ["failure", undefined]);
  assert.deepEqual(
    failure.errors.map(({ level, line, column }) => [level, line, column]),
    [["error", 2, 10]],
  );
  assert.throws(() => viz.renderString("digraph {\n a -> }"), /^Error: syntax error in line 2 /);

  const warned = viz.render("digraph {\n a [shape=blob] }");
  assert.deepEqual([warned.status, warned.errors[0].level, warned.errors[0].line], ["success", "warning", 2]);
  for (const empty of ["", " \n", "/* later */", new Uint8Array()])
    assert.deepEqual(viz.render(empty), { status: "failure", output: undefined, errors: [] });
  assert.match(viz.render("digraph {}", { format: "png" }).errors[0].message, /png/);
  assert.match(viz.render("digraph {}", { engine: "neato" }).errors[0].message, /layered/);
});

test("a picture with a flaw is a failure that has an output", () => {
  const dot = "digraph {\n cedar -> b; b [label=<<b>open>] }";
  const { status, output, errors } = viz.render(dot, SVG);
  assert.deepEqual([status, errors.map(({ level, line }) => [level, line])], ["failure", [["error", 2]]]);
  assert.match(output, />cedar<[^]*&lt;b&gt;open[^]*<\/svg>/);
  const several = viz.renderFormats(dot, ["svg", "plain"]);
  assert.deepEqual([several.status, several.output.svg, several.errors], [status, output, errors]);
  assert.throws(() => viz.renderString(dot, SVG), /^Error: line 2: /);
});

test("misuse throws, and leaves the instance usable", () => {
  const expected = viz.renderString("digraph { a -> b }", SVG);
  const fail = () => assert.fail("from the callback");
  for (const [input, options, message] of [
    [3, {}, /string or object/],
    [{ nodes: [{}] }, {}, /must have a name/],
    [{ edges: [{ tail: "a" }] }, {}, /must have a head/],
    [{ nodes: [{ name: "a\0b" }] }, {}, /NUL/],
    ["graph {}", { limits: { node: 1 } }, /limits.node does not exist/],
    ["graph {}", { limits: { nodes: NaN } }, /must be a number/],
    ["graph {}", { images: [{ name: "a.png" }] }, /needs a width/],
    ["graph { a }", { measureText: fail }, /from the callback/],
  ]) {
    assert.throws(() => viz.render(input, options), message);
    assert.equal(viz.renderString("digraph { a -> b }", SVG), expected);
  }
});

test("script URLs are dropped unless they are allowed", () => {
  for (const url of [
    "javascript:go()",
    " JaVaScRiPt:go()",
    "java\tscript:go()",
    "&#106;avascript:go()",
    "data:text/html,go()",
    "vbscript:go()",
  ]) {
    const dot = `digraph { URL="${url}"; a [href="${url}"]; c [URL="c.html"]; a -> b [URL="${url}", label=x, labelURL="${url}"]
      b [label=<<table><tr><td href="${url}">x</td></tr></table>>] }`;
    for (const format of ["svg", "cmapx"]) {
      assert.deepEqual(viz.renderString(dot, { format }).match(/href="[^"]*"/g), ['href="c.html"'], url);
      assert.match(viz.renderString(dot, { format, allowScriptUrls: true }), /href="[^"]*go\(\)"/, url);
    }
    const plain = `digraph { URL="${url}"; a [href="${url}"]; a -> b [URL="${url}"] }`;
    for (const format of ["json", "json0", "dot_json", "xdot"])
      assert.doesNotMatch(viz.renderString(plain, { format }), /go\(\)/, `${url} in ${format}`);
    assert.match(viz.renderString(plain, { format: "canon" }), /go\(\)/, url);
  }
  assert.doesNotMatch(viz.renderString('digraph { javascript [URL="\\N:go()"] }', SVG), /href/);
});

test("images take the sizes that the caller gives", () => {
  const images = [{ name: "logo.png", width: 300, height: "2in" }];
  const svg = viz.renderString('graph { a [image="logo.png", label="", shape=box] }', { ...SVG, images });
  assert.match(svg, /<image xlink:href="logo.png" width="300(\.00)?px" height="144(\.00)?px"/);
  const json = viz.renderJSON('graph { a [image="logo.png", label="", shape=box] }', { images });
  assert.ok(Number(nodeNamed(json, "a").height) >= 2);
});

test("the caller can measure text, even by drawing with the same instance", () => {
  const runs = [];
  const measureText = (run) => {
    runs.push(run);
    viz.render("graph { inner }");
    return run.text === "a" ? 704 : undefined;
  };
  const json = viz.renderJSON("graph { node [shape=box, fontname=Inter]; a; b }", { measureText });
  assert.deepEqual(runs[0], {
    text: "a",
    font: "Inter",
    family: "Inter",
    size: 14,
    bold: false,
    italic: false,
    cssFont: "14px Inter",
  });
  assert.deepEqual([Number(nodeNamed(json, "a").width), Number(nodeNamed(json, "b").width)], [10, 0.75]);
});

test("like keeps the earlier order", () => {
  const changed = "digraph { r -> a; r -> b; r -> c; a -> d }";
  assert.ok(xOf(viz.renderJSON(changed), "a") < xOf(viz.renderJSON(changed), "c"));
  for (const format of ["dot", "json"]) {
    const json = viz.renderJSON(changed, {
      like: viz.renderString("digraph { r -> c; r -> b; r -> a }", { format }),
    });
    assert.ok(xOf(json, "c") < xOf(json, "b") && xOf(json, "b") < xOf(json, "a"), format);
  }
});

test("each limit can be changed, and its message names it", () => {
  const dot =
    'digraph { { { a [color=red, width=9, shape=record, label="1|2|3"] } } a -> { b c } -> { d e } }';
  assert.deepEqual(viz.render(dot).errors, []);
  for (const name of [
    "inputBytes",
    "nodes",
    "edges",
    "impliedEdges",
    "subgraphs",
    "attributes",
    "nesting",
    "tableCells",
    "coordinate",
    "expandedBytes",
    "marks",
  ]) {
    assert.match(JSON.stringify(viz.render(dot, { limits: { [name]: 1 } }).errors), new RegExp(name));
  }
  const chain = { edges: [..."abcd"].map((tail) => ({ tail, head: "z" })) };
  assert.match(viz.render(chain, { limits: { edges: 2 } }).errors[0].message, /edges/);
});

test("a failure after the layout leaves the instance in use", () => {
  viz.render("graph {}");
  const before = instances.length;
  const { errors } = viz.render("graph { node [a=1, b=2]; c d e }", { limits: { attributes: 5 } });
  assert.match(errors[0].message, /once defaults are filled in/);
  assert.equal(viz.render("graph { a }").status, "success");
  assert.equal(instances.length, before);
});

test("small inputs that ask for a lot are refused or clamped, with a message", () => {
  const names = (prefix) => Array.from({ length: 5000 }, (_, i) => prefix + i).join(" ");
  const before = instances.length;
  for (const [body, cause] of [
    ['a -> b [minlen="1e9"]', /minlen.*limit of 1000/],
    ['a [width="1e30"]', /limit: coordinate/],
    ["a [width=NaN]", /NaN.*expected a number/],
    ['a [peripheries="1e6"]', /peripheries.*limit of 100/],
    [`a [label=<<table><tr><td colspan="65535" rowspan="65535">x</td></tr></table>>]`, /span.*limit of 1000/],
    [`{ ${names("a")} } -> { ${names("b")} }`, /limit: impliedEdges/],
    ["{".repeat(100_000), /limit: nesting/],
    [`a [shape=record, label="${"{".repeat(100_000)}"]`, /limit: nesting/],
    [`a [label=<${"<b>".repeat(100_000)}>]`, /limit: nesting/],
    [`node [tooltip="${"x".repeat(50_000)}"] ${names("a")}`, /limit: expandedBytes/],
  ]) {
    const { errors } = viz.render(`digraph { ${body} }`, SVG);
    assert.ok(errors[0]?.line, `${body.slice(0, 40)}: ${JSON.stringify(errors)}`);
    assert.match(errors[0].message, cause);
  }
  viz.render("graph {}");
  assert.equal(instances.length, before, "the module neither trapped nor grew large");
});

test("nesting up to the limit fits the stack", () => {
  const depth = 990;
  for (const body of [
    `${Array.from({ length: depth }, (_, i) => `subgraph cluster_${i} {`).join("")} a ${"}".repeat(depth)}`,
    `a [shape=record, label="${"{".repeat(depth)}x${"}".repeat(depth)}"]`,
    `a [label=<${"<table><tr><td>".repeat(depth / 3)}x${"</td></tr></table>".repeat(depth / 3)}>]`,
  ]) {
    assert.deepEqual(viz.renderFormats(`digraph { ${body} }`, ["svg", "json", "dot"]).errors, []);
  }
});

test("15,000 renders, failures among them, do not grow the memory", async () => {
  const fresh = await sugi.instance();
  const instance = instances.at(-1);
  const like = fresh.renderString("digraph { a -> b }");
  const round = (i) => {
    fresh.renderFormats(`digraph { a -> { b n${i} } [label=x]; b [shape=blob] }`, ["svg", "json"], { like });
    fresh.render(
      { nodes: [{ name: "a", attributes: { image: "i" } }] },
      { images: [{ name: "i", width: 1, height: 1 }] },
    );
    fresh.renderGeometry("digraph { a -> b }");
    fresh.layOut({ nodes: [{ id: "a", width: 9, height: 9 }], edges: [{ tail: "a", head: "a" }] });
    fresh.render(`digraph { n${i} -> }`);
    fresh.render("digraph { a b }", { limits: { nodes: 1 } });
    fresh.render("graph { node [a=1, b=2]; c d e }", { limits: { attributes: 5 } });
    fresh.render("graph { a }", { like: '{"bb": [' });
  };
  // Memory grows in large steps, which would hide a small leak. The place of a large block shows it.
  const heapTop = () => {
    const block = instance.malloc(1 << 20);
    instance.free(block);
    return block;
  };
  for (let i = 0; i < 50; i++) round(i);
  const [bytes, top] = [instance.memory.buffer.byteLength, heapTop()];
  for (let i = 0; i < 2500; i++) round(i);
  assert.equal(instances.at(-1), instance);
  assert.equal(instance.memory.buffer.byteLength, bytes);
  assert.equal(heapTop(), top);
});
