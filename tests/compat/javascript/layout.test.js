import assert from "node:assert/strict";
import { test } from "node:test";
import { instance } from "../../../build-wasm/npm/lib/index.js";

const sugi = await instance();
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 0.01, `${actual} is not ${expected}`);

/** From "ab bc", edges between nodes with one letter each. `nodes` and `edges` add fields, by those letters. */
function layOut(pairs, { nodes = {}, edges = {}, ...settings } = {}) {
  const layout = sugi.layOut({
    nodes: [...new Set(pairs.replaceAll(" ", ""))].map((id) => ({ id, width: 60, height: 30, ...nodes[id] })),
    edges: pairs.split(" ").map((id) => ({ id, tail: id[0], head: id[1], ...edges[id] })),
    ...settings,
  });
  const boxes = [...layout.nodes, ...layout.clusters].map(({ id, box }) => [id, box]);
  return { ...layout, ...Object.fromEntries([...boxes, ...layout.edges.map((edge) => [edge.id, edge])]) };
}

test("sizes in, boxes and curves out", () => {
  const { a, b, ab, width, height, direction, warnings } = layOut("ab", { edges: { ab: { headArrow: 10 } } });
  assert.deepEqual(
    [a, b],
    [
      { x: 0, y: 0, width: 60, height: 30 },
      { x: 0, y: 66, width: 60, height: 30 },
    ],
  );
  assert.deepEqual([width, height, direction, warnings], [60, 96, "down", []]);
  [ab.tailTip, ab.curve.at(-1), ab.headTip].forEach(({ y }, i) => near(y, [30, 56, 66][i]));
  assert.match(ab.path, /^M30,30C30,[\d.]+ 30,[\d.]+ 30,56$/);
  assert.deepEqual(sugi.layOut({ nodes: [] }).nodes, []);
});

test("edges start and end at ports, from their sides", () => {
  const nodes = {
    a: { ports: [{ id: "out", x: 60, y: 10, side: "right" }] },
    b: { ports: [{ id: "in", x: 0, y: 20, side: "left" }] },
  };
  const { a, b, ab } = layOut("ab", {
    nodes,
    edges: { ab: { tailPort: "out", headPort: "in" } },
    direction: "right",
  });
  near(ab.tailTip.x, a.x + 60);
  near(ab.tailTip.y, a.y + 10);
  near(ab.headTip.x, b.x);
  near(ab.headTip.y, b.y + 20);
});

test("the order of a node's edges", () => {
  const { b, c, d, e } = layOut("ab ac ad ae bf ef cg", { nodes: { a: { edgeOrder: "out" } } });
  assert.ok(b.x < c.x && c.x < d.x && d.x < e.x);
});

test("first, last and shared ranks", () => {
  const nodes = { d: { rank: "first" }, e: { rank: "last" }, f: { rank: "sink" } };
  const { a, c, d, e } = layOut("ab bc dc ae", { nodes });
  assert.deepEqual([d.y, e.y], [a.y, c.y]);
  const sunk = layOut("ab bc af", { nodes });
  assert.ok(sunk.f.y > sunk.c.y);
  const shared = layOut("ab bc ad", { sameRank: [["c", "d"]] });
  assert.equal(shared.c.y, shared.d.y);
});

test("a group runs straight", () => {
  assert.notEqual(layOut("ab ac").a.x, layOut("ab ac").c.x);
  const { a, c } = layOut("ab ac", { nodes: { a: { group: "g" }, c: { group: "g" } } });
  near(a.x, c.x);
});

test("labels get room, and end labels lie at their ends", () => {
  const size = { width: 20, height: 10 };
  const { a, b, ab } = layOut("ab", {
    edges: { ab: { label: size, tailLabel: size, headLabel: size, minLength: 3 } },
  });
  const tops = [a, ab.tailLabel, ab.label, ab.headLabel, b].map(({ y }) => y);
  assert.deepEqual(
    tops,
    [...new Set(tops)].sort((one, other) => one - other),
  );
});

test("clusters hold their nodes, and edges stop at them", () => {
  const { b, ab, I, O, clusters } = layOut("ab", {
    nodes: { b: { cluster: "I" } },
    edges: { ab: { headCluster: "O" } },
    clusters: [
      { id: "O", title: { width: 20, height: 10 } },
      { id: "I", parent: "O", margin: 20 },
    ],
  });
  near(I.x, b.x - 20);
  near(ab.headTip.y, O.y);
  assert.ok(O.y < clusters[0].title.y && clusters[0].title.y < I.y);
});

test("packing", () => {
  const { a, c, e } = layOut("ab cd ef gh", { packing: "grid" });
  assert.ok(a.y === c.y && e.y > a.y && e.x === a.x);
});

test("the result says when maxWidth has turned it", () => {
  const turned = layOut("ab bc cd de ef fg", { direction: "right", maxWidth: 300 });
  assert.deepEqual([turned.direction, turned.a.x], ["down", turned.g.x]);
  assert.match(layOut("ab", { maxWidth: 10 }).warnings[0].message, /maxWidth/);
});

test("an earlier layout is resembled", () => {
  const { b, c } = layOut("ab ac", {
    nodes: {
      a: { earlier: { x: 50, y: 0 } },
      b: { earlier: { x: 100, y: 66 } },
      c: { earlier: { x: 0, y: 66 } },
    },
  });
  assert.ok(c.x < b.x);
});

test("swimlanes lie side by side at one length, and bands follow each other at one breadth", () => {
  const settings = {
    nodes: { a: { cluster: "P" }, b: { cluster: "Q" }, c: { cluster: "Q" } },
    clusters: [{ id: "P" }, { id: "Q" }],
  };
  const along = layOut("ab ac", { ...settings, lanes: "along" });
  assert.ok(along.P.x < along.Q.x && along.P.y === along.Q.y && along.P.height === along.Q.height);
  const across = layOut("ab ac", { ...settings, lanes: "across" });
  assert.ok(across.P.y < across.Q.y && across.P.x === across.Q.x && across.P.width === across.Q.width);
});

test("a cluster has its own direction, unless a shared rank reaches into it", () => {
  const settings = {
    nodes: { b: { cluster: "C" }, c: { cluster: "C" } },
    clusters: [{ id: "C", direction: "right" }],
  };
  const { a, b, c } = layOut("ab bc ad", settings);
  assert.ok(a.y < b.y && b.y === c.y && b.x < c.x);
  const { warnings } = layOut("ab bc ad", { ...settings, sameRank: [["b", "d"]] });
  assert.match(warnings[0].message, /^clusters\[0\].direction is ignored/);
});

test("fixed nodes stay, and the edges go round them", () => {
  const nodes = {
    a: { fixed: { x: -100.1, y: 500 } },
    b: { fixed: { x: 300, y: 500 }, cluster: "C" },
    c: { fixed: { x: 100, y: 500 } },
  };
  const layout = layOut("ab cb", { nodes, clusters: [{ id: "C" }] });
  for (const [id, { fixed }] of Object.entries(nodes))
    assert.deepEqual(layout[id], { ...fixed, width: 60, height: 30 });
  near(layout.x, -100.1);
  near(layout.C.x, 292);
  near(layout.cb.tailTip.x, 160);
  assert.ok(layout.ab.curve.some(({ y }) => y < 500 || y > 530));
  assert.throws(() => layOut("ab cd", { nodes: { a: nodes.a } }), /nodes\[1\].fixed must be given/);
});

test("a malformed diagram throws, by the name of the field", () => {
  for (const [extra, message] of [
    [{ maxwidth: 3 }, /diagram.maxwidth does not exist/],
    [{ direction: "LR" }, /direction must be one of: down up right left/],
    [{ nodes: { b: { width: undefined } } }, /nodes\[1\].width must be a number/],
    [{ nodes: { b: { width: -1 } } }, /nodes\[1\].size must be from 0/],
    [{ nodes: { b: { id: "a" } } }, /nodes\[1\] repeats the id "a"/],
    [{ nodes: { b: { cluster: "z" } } }, /nodes\[1\].cluster is "z"/],
    [{ edges: { ab: { head: "z" } } }, /edges\[0\].head is "z"/],
    [{ edges: { ab: { tailPort: "z" } } }, /edges\[0\].tailPort is "z"/],
    [{ edges: { ab: { minlen: 2 } } }, /edges\[0\].minlen does not exist/],
    [{ edges: { ab: { headCluster: "c" } }, clusters: [{ id: "c" }] }, /edges\[0\].headCluster must hold/],
  ]) {
    assert.throws(() => layOut("ab", extra), message);
  }
  assert.equal(layOut("ab").height, 96);
});
