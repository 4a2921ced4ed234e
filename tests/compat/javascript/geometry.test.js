import assert from "node:assert/strict";
import { test } from "node:test";
import { instance } from "../../../build-wasm/npm/lib/index.js";

const sugi = await instance();
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 0.01, `${actual} is not ${expected}`);

test("the geometry agrees with the format json, and with the SVG's groups", () => {
  const dot = `digraph { rankdir=LR; dpi=144
  subgraph cluster_c { label=C; "🌲" [shape=record, label="<p>x|y", xlabel=X] }
  "🌲":p -> b [label=L, taillabel=T, id=link] }`;
  const { output, geometry } = sugi.renderFormats(dot, ["svg", "json"], { geometry: true, yInvert: true });
  assert.deepEqual(sugi.renderGeometry(dot), geometry);
  assert.deepEqual(sugi.render(dot, { format: "canon", geometry: true }).geometry, geometry);
  assert.deepEqual([geometry.direction, geometry.toPixels], ["right", [2, 0, 0, 2, 8, 8]]);
  assert.equal(geometry.pixels.width, Math.round(2 * geometry.width + 16));

  const { nodes, edges, clusters } = geometry;
  const json = JSON.parse(output.json);
  near(nodes[1].box.x + nodes[1].box.width / 2, parseFloat(json.objects[2].pos));
  near(edges[0].label.x + edges[0].label.width / 2, parseFloat(json.edges[0].lp));
  near(edges[0].headTip.x, parseFloat(json.edges[0].pos.slice(2)));
  near(clusters[0].box.x, parseFloat(json.objects[0].bb));
  assert.deepEqual(
    nodes.map(({ name, cluster, fields }) => [name, cluster, fields.map(({ port }) => port)]),
    [
      ["🌲", "cluster_c", ["p", undefined]],
      ["b", undefined, []],
    ],
  );
  assert.ok(
    nodes[0].outerLabel.width && edges[0].tailLabel.width && !edges[0].headLabel && clusters[0].title.width,
  );
  assert.match(edges[0].path, /^M[\d.]+,[\d.]+C[\d.]+,[\d.]+( [\d.]+,[\d.]+){2,}$/);

  const ids = [...output.svg.matchAll(/<g id="(\w+)" class="(?:node|edge|cluster)"/g)].map(
    (match) => match[1],
  );
  for (const { id, order } of [...nodes, ...edges, ...clusters]) assert.equal(ids[order], id);
  assert.deepEqual(edges[0].source, { line: 3, column: 3, endLine: 3, endColumn: 45 });
  assert.equal(sugi.renderGeometry({ nodes: [{ name: "a" }] }).nodes[0].source, undefined);
});

test("the text after the first graph is read", () => {
  const cut = sugi.render("digraph { a }\n b }", { format: "svg" });
  assert.deepEqual([cut.status, cut.errors[0].level, cut.errors[0].line], ["failure", "error", 2]);
  assert.match(cut.output, />a</);
  assert.deepEqual(sugi.render("graph { a }\ngraph { b }").errors, [
    { level: "warning", message: "only the first graph is drawn", line: 2, column: 1 },
  ]);
});

test("a string is not decoded again, but bytes are", () => {
  const dot = "digraph { charset=latin1; Größe }";
  for (const input of [dot, `\ufeff${dot}`, Buffer.from(dot, "latin1")])
    assert.equal(sugi.renderGeometry(input).nodes[0].name, "Größe");
});

test("a thrown error has its place, names the line once, and advises no flag", () => {
  assert.throws(() => sugi.renderString("digraph {\n a -> }"), {
    line: 2,
    column: 7,
    message: /^(?!.*line.*line).*line 2/,
  });
  assert.throws(() => sugi.renderJSON("graph {\n layout=neato }"), {
    line: 2,
    message: /^line 2: [^-]*layout=dot/,
  });
});

test("an unknown option is a TypeError", () => {
  assert.throws(() => sugi.render("graph {}", { maxwidth: 300 }), {
    name: "TypeError",
    message: /maxwidth.*graphAttributes/,
  });
  assert.throws(() => sugi.render("graph {}", { timeout: "soon" }), TypeError);
});

test("a timeout ends the work, and the instance goes on", () => {
  assert.deepEqual(sugi.render("digraph { a -> b }", { timeout: 0 }), {
    status: "failure",
    output: undefined,
    errors: [{ level: "error", message: "the timeout of 0 ms has passed" }],
  });
  assert.throws(() => sugi.layOut({ nodes: [] }, { timeout: 0 }), /timeout of 0 ms/);
  assert.equal(sugi.render("digraph { a -> b }", { timeout: 1e6 }).status, "success");
});

test("measureText is told the family that the SVG names", () => {
  let run;
  const svg = sugi.renderString('digraph { a [fontname="Courier-Bold"] }', {
    format: "svg",
    measureText: (given) => void (run = given),
  });
  assert.deepEqual([run.font, run.cssFont], ["Courier-Bold", `bold 14px ${run.family}`]);
  assert.ok(svg.includes(`font-family="${run.family}"`));
});

test("a graph object takes literal text", () => {
  const nodes = [{ name: "C:\\new" }, { name: "b", attributes: { label: { literal: "D:\\new" } } }];
  assert.match(sugi.renderString({ nodes }, { format: "svg" }), />C:\\new<\/text>[^]*>D:\\new<\/text>/);
});
