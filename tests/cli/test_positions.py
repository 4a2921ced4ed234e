"""Given positions, as neato reads them, and output that is read back."""

import json
import re
import unittest

from test_command_line import ROOT, SUGI, InFolder

NUMBER = r"-?\d+(?:\.\d+)?"
SHAPES = """digraph { label=caption
  a [peripheries=3]; b [shape=doublecircle]; c [shape=tripleoctagon]; d [shape=polygon skew=1 peripheries=2]
  e [shape=record label="x|y"]; f [shape=point peripheries=2 xlabel=dot]
  subgraph cluster_x { label=title; b; c }
  a -> b -> c [label=to]; a -> {d e f} [headlabel=1 dir=both]; e -> e }"""


class Positions(InFolder):
    def drawn(self, text, *flags, **options):
        self.write("g.dot", text)
        return self.sugi(*flags, "g.dot", **options).stdout

    def offset(self, text, *flags, **options):
        objects = json.loads(self.drawn(text, "-Tjson0", *flags, **options))["objects"]
        a, b = ([float(part) for part in node["pos"].split(",")] for node in objects)
        return [round(b[0] - a[0]), round(b[1] - a[1])]

    def test_each_form_has_its_units(self):
        pinned = 'graph { a [pos="1,1!"]; b [pos="3,2" pin=true]; a -- b }'
        self.assertEqual(self.offset(pinned, "-Kneato"), [144, 72])
        self.assertEqual(self.offset(pinned, "-Glayout=fdp"), [144, 72])
        self.assertEqual(self.offset(pinned, "-Kneato", "-s0.5"), [288, 144])
        points = 'graph { layout=neato; a [pos="0,0"]; b [pos="200,-50"]; a -- b }'
        self.assertEqual(self.offset(points, "-Kneato", "-n"), [200, -50])
        (self.folder / "neato").symlink_to(SUGI)
        self.assertEqual(self.offset(points, "-n2", program="./neato"), [200, -50])

    def test_a_node_without_a_place_is_named(self):
        for graph, flags, message in [
            ('graph { a [pos="0,0"]; b }', ["-n"], 'node "b" has no pos'),
            ('graph { a [pos="0;0"] }', ["-n"], 'pos="0;0" of node "a" is not a point'),
            ('graph { a [pos="1e99,0!"] }', [], "is not a point"),
            ('graph { a [pos="0,0!"]; b [pos="1,1"] }', [], "layered layouts only"),
        ]:
            self.write("g.dot", graph)
            self.assertIn(message, self.sugi("-Kneato", *flags, "g.dot", code=1).stderr)

    def test_edges_go_round_nodes_only_if_asked(self):
        graph = 'graph { a [pos="0,0"]; m [pos="100,0"]; b [pos="200,0"]; a -- b }'
        for flags, straight in (
            ([], True),
            (["-Gsplines"], False),
            (["-Gsplines=ortho"], False),
        ):
            route = json.loads(self.drawn(graph, "-Kneato", "-n", "-Tjson0", *flags))["edges"][0]["pos"]
            self.assertEqual(len({point.split(",")[1] for point in route.split()}) == 1, straight)

    def test_a_given_edge_without_length_is_kept(self):
        graph = 'graph { a [pos="0,0"]; b [pos="99,0"]; a -- b [pos="50,0 50,0 50,0 50,0"]; b -- a }'
        edges = json.loads(self.drawn(graph, "-Kneato", "-n2", "-Gsplines=ortho", "-Tjson0"))["edges"]
        self.assertEqual([len(set(edge["pos"].split())) for edge in edges], [1, 4])

    def test_what_is_written_is_read_back_as_the_same_picture(self):
        sources = [
            *ROOT.glob("docs/pictures/*.dot"),
            *ROOT.glob("playground/examples/*.dot"),
        ]
        graphs = [
            SHAPES,
            *(path.read_text("utf-8") for path in sources if path.stem != "pinned"),
        ]
        for graph, flags in [(graph, []) for graph in graphs] + [(SHAPES, ["-y"])]:
            first = self.drawn(graph, "-Tsvg")
            second = self.drawn(self.drawn(graph, "-Tdot", *flags), "-Kneato", "-n2", "-Tsvg")
            self.assertEqual(re.sub(NUMBER, "", first), re.sub(NUMBER, "", second))
            pairs = zip(re.findall(NUMBER, first), re.findall(NUMBER, second))
            self.assertLessEqual(max(abs(float(a) - float(b)) for a, b in pairs), 1, graph)

    def test_data_formats_name_the_cluster_at_an_edges_end(self):
        graph = "digraph { compound=true; cluster_a -> y; subgraph cluster_a { x } }"
        drawing = json.loads(self.drawn(graph, "-Tjson"))
        names = [each["name"] for each in drawing["objects"]]
        self.assertEqual(names, ["cluster_a", "y", "x"])
        self.assertEqual(
            [names[drawing["edges"][0][end]] for end in ("tail", "head")],
            ["cluster_a", "y"],
        )
        self.assertEqual(re.findall(r"(?m)^node (\w+)", self.drawn(graph, "-Tplain")), ["y", "x"])
        self.assertEqual(
            self.drawn(self.drawn(graph, "-Tcanon"), "-Tsvg"),
            self.drawn(graph, "-Tsvg"),
        )

    def test_what_is_not_inherited_is_written_again(self):
        graph = "digraph { lanes=true; subgraph cluster_a { lanes=true; subgraph cluster_b { x } } }"
        self.assertEqual(self.drawn(graph, "-Tcanon").count("lanes=true"), 2)


if __name__ == "__main__":
    unittest.main()
