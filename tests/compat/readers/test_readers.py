"""Python programs that run dot and read what it writes. They are Debian's, so use Debian's interpreter."""

import importlib.util
import os
import sys
import unittest
import warnings
from unittest import mock

import networkx
import pydot

from outputs import SVG, draw_bytes, draw_svg, groups, link_as_dot, numbers

# In the manner of gprof2dot.
PROFILE = r"""digraph {
  graph [fontname=Arial, nodesep=0.125, ranksep=0.25];
  node [fontcolor=white, fontname=Arial, height=0, shape=box, style=filled, width=0];
  edge [fontname=Arial];
  1 [color="#ff0000", fontcolor="#ffffff", fontsize="10.00", label="app:1:<module>\n100.00%\n(0.40%)\n1×", tooltip="app.py"];
  1 -> 2 [arrowsize="0.91", color="#fa7a02", fontcolor="#fa7a02", fontsize="10.00", label="82.10%\n3×", labeldistance="3.28", penwidth="3.28"];
  1 -> 3 [arrowsize="0.42", color="#0c5a80", fontcolor="#0c5a80", fontsize="10.00", label="17.50%\n9×", labeldistance="0.70", penwidth="0.70"];
  2 [color="#fa7a02", fontcolor="#ffffff", fontsize="10.00", label="app:9:walk\n82.10%\n(60.00%)\n410×"];
  2 -> 2 [arrowsize="0.35", color="#0d0d73", fontcolor="#0d0d73", fontsize="10.00", label="407×", labeldistance="0.50", penwidth="0.50"];
  2 -> 3 [arrowsize="0.47", color="#0c7a86", fontcolor="#0c7a86", fontsize="10.00", label="22.10%\n800×", labeldistance="0.88", penwidth="0.88"];
  3 [color="#0ba334", fontcolor="#ffffff", fontsize="10.00", label="~:0:<built-in method len>\n39.60%\n(39.60%)\n809×"];
}"""  # noqa: E501


def import_xdot():
    """Its parser and shapes, without the packages' own start-up, which opens a window."""
    for package in "xdot", "xdot.ui":
        sys.modules[package] = importlib.util.module_from_spec(importlib.util.find_spec(package))
    return importlib.import_module("xdot.dot.parser"), importlib.import_module("xdot.ui.elements")


class Readers(unittest.TestCase):
    def setUp(self):
        only_sugi = mock.patch.dict(os.environ, PATH=str(link_as_dot(self).parent))
        only_sugi.start()
        self.addCleanup(only_sugi.stop)

    def test_pydot_draws_and_reads_back(self):
        graph = pydot.Dot("shop", rankdir="LR")
        cluster = pydot.Cluster("back", label="Back office")
        cluster.add_node(pydot.Node("stock", shape="record", label="<in> in | <out> out"))
        graph.add_subgraph(cluster)
        graph.add_node(pydot.Node("front desk", label='Say "hi"'))
        graph.add_edge(pydot.Edge("front desk", "stock:in", label="orders"))
        self.assertIn(b"(sugi ", graph.create_svg())
        for format in "dot", "xdot":
            (read,) = pydot.graph_from_dot_data(graph.create(format=format).decode())
            (desk,), (stock,) = read.get_node('"front desk"'), read.get_subgraphs()[0].get_node("stock")
            self.assertEqual(desk.get("label"), r'"Say \"hi\""')
            self.assertLess(numbers(desk.get("pos"))[0], numbers(stock.get("pos"))[0])
            (edge,) = read.get_edges()
            self.assertEqual((edge.get_destination(), edge.get("label")), ("stock:in", "orders"))
            self.assertTrue(edge.get("pos").startswith('"e,'))

    def test_networkx_gets_positions(self):
        tree = networkx.relabel_nodes(
            networkx.balanced_tree(2, 3, networkx.DiGraph), {1: "two words", 2: "größe"}
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it would rather that pygraphviz were used
            positions = networkx.nx_pydot.graphviz_layout(tree, prog="dot")
        self.assertEqual(len(set(positions.values())), len(tree))
        for parent, child in tree.edges:
            self.assertEqual(positions[parent][1] - positions[child][1], 72)

    def test_xdot_parses_every_kind_of_operation(self):
        source = r"""digraph {
          subgraph cluster_a { label="Größe"; style=filled; fillcolor=ivory; a [URL="a.html"] }
          b [shape=record, label="x|\"y\" \\ z"]; c [shape=box, style="rounded,filled,dashed", penwidth=2]
          d [shape=plain, label=<<b>bold</b>>]
          a -> b [label="木 label", dir=both, headlabel=h, taillabel=t]; a -> {c d}
        }"""
        parser, elements = import_xdot()
        graph = parser.XDotParser(draw_bytes(source, "xdot")).parse()
        nodes = {node.id: node for node in graph.nodes}
        self.assertEqual((sorted(nodes), len(graph.edges)), ([b"a", b"b", b"c", b"d"], 3))
        self.assertEqual(nodes[b"a"].url, "a.html")

        def texts(owner):
            return [shape.t for shape in owner.shapes if isinstance(shape, elements.TextShape)]

        self.assertEqual(texts(graph), ["Größe"])
        self.assertEqual(texts(nodes[b"b"]), ["x", '"y" \\ z'])
        self.assertCountEqual(texts(graph.edges[0]), ["木 label", "h", "t"])
        self.assertEqual(sum(isinstance(shape, elements.PolygonShape) for shape in graph.edges[0].shapes), 4)
        fill, outline, _ = nodes[b"c"].shapes
        self.assertEqual((fill.filled, outline.pen.linewidth, bool(outline.pen.dash)), (True, 2, True))
        self.assertTrue(nodes[b"d"].shapes[0].pen.bold)
        self.assertLess(nodes[b"a"].y, nodes[b"b"].y)

    def test_a_profile_keeps_its_lines_colours_and_weights(self):
        svg = draw_svg(PROFILE)
        nodes, edges = groups(svg, "node"), groups(svg, "edge")
        self.assertEqual((sorted(nodes), sorted(edges)), (["1", "2", "3"], ["1->2", "1->3", "2->2", "2->3"]))
        lines = [(text.text, text.get("fill")) for text in nodes["1"].iter(f"{SVG}text")]
        self.assertEqual(
            lines, [(line, "#ffffff") for line in ["app:1:<module>", "100.00%", "(0.40%)", "1×"]]
        )
        self.assertEqual(nodes["3"].find(f"{SVG}polygon").get("fill"), "#0ba334")
        self.assertEqual(edges["1->2"].find(f"{SVG}path").get("stroke-width"), "3.28")
        self.assertEqual([text.text for text in edges["2->3"].iter(f"{SVG}text")], ["22.10%", "800×"])
