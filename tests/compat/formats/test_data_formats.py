"""The data formats agree with each other and with the picture, and canon draws as its source does."""

import random
import re
import shlex
import unittest

from outputs import SVG, draw, draw_json, draw_svg, groups, numbers

GRAPH = """digraph G {
  label="Title"
  subgraph cluster_in { label="In"; a [shape=record, label="<p> one | two"] }
  a:p -> b [label="\\T to \\H", dir=both, headlabel=h, taillabel=t]
  b [xlabel=outer]
}"""


def random_graph(seed):
    """Defaults that change midway, nested and reopened subgraphs, and nodes that are named in several."""
    chooser = random.Random(seed)
    settings = [
        "node [shape=box]",
        "node [color=red]",
        "node [label=same]",
        "edge [style=dashed]",
        "edge [label=e]",
    ]
    settings += [
        "edge [arrowhead=dot]",
        "node [fontsize=9]",
        "label=title",
        "edge [headport=n]",
        "edge [minlen=2]",
    ]

    def statements(depth, path):
        for _ in range(chooser.randrange(2, 7)):
            tail, head, kind = chooser.randrange(12), chooser.randrange(12), chooser.randrange(10)
            if kind < 4:
                yield f"n{tail} -> n{head}"
            elif kind < 6:
                yield f"n{tail} [penwidth={head % 3 + 1}]"
            elif kind < 8 or depth == 3:
                yield chooser.choice(settings)
            else:
                name = f"{path}{head % 2}"
                header = chooser.choice(["", f"subgraph s{name}", f"subgraph s{name}"])
                yield f"{header} {{ {'; '.join(statements(depth + 1, name + header[:1]))} }}"

    body = [
        *statements(0, ""),
        f"subgraph cluster_x {{ x -> y; {chooser.choice(settings)}; z }}",
        *statements(0, ""),
    ]
    return f"{chooser.choice(['', 'strict'])} digraph {{ {'; '.join(body)} }}"


def picture(source):
    """Without the numbers in clusters' ids, which count the subgraphs before them."""
    return re.sub(r"clust\d+", "", draw(source, "svg"))


def positions(graph):
    return {node["name"]: numbers(node["pos"]) for node in graph["objects"] if "pos" in node}


def members(graph):
    return [(sub.get("nodes"), sub.get("subgraphs")) for sub in graph["objects"][: graph["_subgraph_cnt"]]]


class DataFormats(unittest.TestCase):
    maxDiff = None

    def test_canon_round_trips(self):
        for seed in range(60):
            source = random_graph(seed)
            with self.subTest(source):
                canon = draw(source, "canon")
                self.assertEqual(draw(canon, "canon"), canon)
                self.assertEqual(picture(canon), picture(source))
                self.assertCountEqual(
                    [nodes for nodes, _ in members(draw_json(canon))],
                    [nodes for nodes, _ in members(draw_json(source))],
                )

    def test_an_earlier_layout_is_replaced(self):
        stale = GRAPH.replace("b [", 'b [pos="1,2", rects="0,0,1,1", _draw_="e 0 0 1 1", ')
        self.assertEqual(draw(stale, "dot"), draw(GRAPH, "dot"))
        self.assertIn('pos="1,2"', draw(stale, "canon"))

    def test_dot_has_the_fields_of_json(self):
        graph = draw_json(GRAPH)
        self.assertEqual(draw_json(draw(GRAPH, "dot"), "dot_json")["edges"], graph["edges"])
        cluster, a, b = graph["objects"]
        self.assertLessEqual({"bb", "lp", "lwidth", "lheight"}, graph.keys() & cluster.keys())
        self.assertLessEqual({"pos", "width", "height", "rects"}, a.keys())
        self.assertIn("xlp", b)
        self.assertLessEqual({"lp", "head_lp", "tail_lp"}, graph["edges"][0].keys())
        self.assertRegex(graph["edges"][0]["pos"], r"^s,\S+ e,\S+ \S+( \S+ \S+ \S+)+$")

    def test_positions_are_those_of_the_picture(self):
        x, y = positions(draw_json(GRAPH))["b"]
        ellipse = groups(draw_svg(GRAPH), "node")["b"].find(f"{SVG}ellipse")
        self.assertEqual((float(ellipse.get("cx")), -float(ellipse.get("cy"))), (x, y))
        _, _, node, edge, _ = [shlex.split(line) for line in draw(GRAPH, "plain-ext").splitlines()]
        self.assertAlmostEqual(float(node[2]) * 72, x, delta=0.01)
        self.assertAlmostEqual(float(node[3]) * 72, y, delta=0.01)
        self.assertEqual(node[6:], ["b", "solid", "ellipse", "black", "lightgrey"])
        self.assertEqual((edge[1:3], edge[4 + 2 * int(edge[3])]), (["a:p", "b"], "a to b"))

    def test_y_can_grow_downwards(self):
        up, down = draw_json(GRAPH), draw_json(GRAPH, "json0", "-y")
        _, _, width, height = numbers(up["bb"])
        self.assertEqual(numbers(down["bb"]), [0, height, width, 0])
        for name, (_, y) in positions(up).items():
            self.assertAlmostEqual(positions(down)[name][1], height - y, delta=0.02)

    def test_an_attribute_cannot_hide_a_field(self):
        graph = draw_json("digraph G { name=x; objects=x; a [name=x, _gvid=x]; a -> b [tail=x, name=kept] }")
        self.assertEqual((graph["name"], graph["objects"][0]["name"]), ("G", "a"))
        self.assertEqual((graph["edges"][0]["tail"], graph["edges"][0]["name"]), (0, "kept"))

    def test_json_fills_in_what_dot_does(self):
        graph = draw_json("digraph { subgraph cluster_x { label=X; a; b } a -> c [label=out]; a -> b }")
        self.assertEqual(graph["objects"][0]["edges"], [1])
        self.assertEqual([graph["label"], *[edge["label"] for edge in graph["edges"]]], ["", "out", ""])

    def test_a_long_name_on_many_edges_is_refused(self):
        source = f"digraph {{ {'x' * 100_000} -> {{ {' '.join(map(str, range(2000)))} }} }}"
        for format in "canon", "plain", "svg":
            with self.assertRaisesRegex(AssertionError, "limit: expandedBytes"):
                draw(source, format)

    def test_the_charset_is_that_of_the_output(self):
        self.assertEqual(draw_json("digraph { charset=latin1; a }")["charset"], "UTF-8")
