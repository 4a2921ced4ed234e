"""The variants of the formats, and the finer points of links, colour lists, xdot and `vertices`."""

import json
import re
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from outputs import SUGI, SVG, draw, draw_bytes, draw_json, draw_svg, numbers

LINKED = r"""digraph G { URL="graph.html" stylesheet="s.css"
  a [URL="a b.html", tooltip="two\nlines"]; b [tooltip=only]; a -> b [URL="e.html", label=e] }"""
PAINTED = r"""digraph { a -> b [label="say \"é\"", style=dashed, penwidth=2, dir=both]
  a [style=filled, fillcolor="red:blue", label=<<b>b</b><s>s</s><o>o</o>x<sub>i</sub><sup>2</sup>>]
  b [style="radial,rounded", shape=box, fillcolor="red;0.125:blue"]; c [shape=record, label="l\l|r\r"] }"""


def areas(source):
    return [area.attrib for area in ElementTree.fromstring(draw(source, "cmapx"))]


def table(cells, attributes=""):
    return f"<<table {attributes}><tr>{cells}</tr></table>>"


class Variants(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.icon = Path(folder, "icon.png")
        self.icon.write_bytes(draw_bytes("graph { a }", "png"))

    def test_inline_svg_lacks_only_the_prolog(self):
        for flags in [], ["-Gcompact"]:
            inline = draw(LINKED, "svg_inline", *flags)
            self.assertNotRegex(inline, r"<\?|<!DOCTYPE")
            self.assertEqual(ElementTree.fromstring(inline).tag, f"{SVG}svg")
            self.assertTrue(draw(LINKED, "svg", *flags).endswith("\n" + inline))

    def test_cmap_is_the_areas_alone(self):
        lines = draw(LINKED, "cmapx").replace("/>", ">").splitlines()
        self.assertEqual(draw(LINKED, "cmap").splitlines(), lines[1:-1])

    def test_server_maps_of_rectangles(self):
        boxes = {
            area.get("href"): area.get("coords").split(",")
            for area in ElementTree.fromstring(draw(LINKED, "cmapx_np"))
        }
        node, label = (
            ["{},{}".format(*box[:2]), "{},{}".format(*box[2:])]
            for box in (boxes["a b.html"], boxes["e.html"])
        )
        self.assertEqual(
            draw(LINKED, "imap_np"),
            "base referer\ndefault graph.html\nrect a%20b.html {} {}\nrect e.html {} {}\n".format(
                *node, *label
            ),
        )
        self.assertEqual(
            draw(LINKED, "ismap"),
            "default graph.html G\nrectangle ({}) ({}) a%20b.html two lines\n"
            "rectangle ({}) ({}) e.html e\n".format(*node, *label),
        )

    def test_older_xdot_has_only_the_operations_of_its_version(self):
        for version, gradient, flags in [
            ("1.2", False, []),
            ("1.4", True, []),
            ("1.5", True, [1, 0, 16, 8]),
            ("1.6", True, [1, 32, 0, 16, 8]),
            ("1.7", True, [1, 32, 64, 0, 16, 8]),
        ]:
            text = draw(PAINTED, "xdot", f"-Gxdotversion={version}")
            self.assertIn(f"xdotversion={version}", text)
            self.assertEqual(
                ("-[" in text, list(map(int, re.findall(r" t (\d+) ", text)))), (gradient, flags)
            )
            if not flags:
                self.assertEqual(draw(PAINTED, f"xdot{version}", "-Gxdotversion=1.6"), text)
        done = subprocess.run(
            [SUGI, "-Txdot"], input="graph { xdotversion=9 }", capture_output=True, text=True
        )
        self.assertIn("xdotversion=1.7", done.stdout)
        self.assertIn('xdotversion "9"', done.stderr)

    def test_xdot_json_reads_back_what_xdot_wrote(self):
        source = PAINTED[:-1] + f'd [image="{self.icon}"] }}'
        self.assertEqual(draw_json(draw(source, "xdot"), "xdot_json"), draw_json(source, "json"))
        self.assertEqual(draw(source, "xdot_json"), draw(source, "dot_json"))

    def test_operations_that_are_not_valid_stay_text(self):
        for value in "Z", "e 1 2", "p 1e99 1 2", "S 9 -ab", "S -1 -a", "C 5 -[1 2]", "T 1 2 0 3 1 a", '\\"':
            source = f'graph {{ a [_draw_="{value}"] }}'
            done = subprocess.run([SUGI, "-Txdot_json"], input=source, capture_output=True, text=True)
            self.assertEqual(json.loads(done.stdout)["objects"][0]["_draw_"], value.replace("\\", ""))
            self.assertIn("not valid xdot", done.stderr)

    def test_scripts_are_left_to_the_reader_of_xdot_to_shrink_and_shift(self):
        source = "graph { a [label=<x<sub>i</sub><sup>2</sup>>] }"
        operations = draw_json(source, "json")["objects"][0]["_ldraw_"]
        self.assertEqual([op["fontchar"] for op in operations if op["op"] == "t"], [16, 8])
        self.assertEqual([op["size"] for op in operations if op["op"] == "F"], [14] * 3)
        self.assertEqual(len({op["pt"][1] for op in operations if op["op"] == "T"}), 1)
        self.assertEqual(re.findall(r"F ([\d.]+) ", draw(source, "xdot1.4")), ["14", "10.5", "10.5"])

    def test_a_nodes_image_is_part_of_its_body_and_a_cells_of_its_label(self):
        label = table(f'<td><img src="{self.icon}"/></td>', 'border="0"')
        for node, part in zip(
            draw_json(f'graph {{ a [image="{self.icon}"] b [label={label}] }}', "json")["objects"],
            ["_draw_", "_ldraw_"],
        ):
            self.assertEqual(
                [key for key in ("_draw_", "_ldraw_") if any(op["op"] == "I" for op in node[key])], [part]
            )

    def test_vertices_are_written_where_they_are_asked_for(self):
        source = """graph { unasked; node [vertices="", width=2, height=1, label=""]
            a [shape=triangle] b [shape=box, peripheries=2] c [samplepoints=4] d [shape=record] }"""
        self.assertEqual(
            [numbers(node.get("vertices", "")) for node in draw_json(source)["objects"]],
            [
                [],
                [0, 0.5, -1, -0.25, 1, -0.25],
                [1, 0.5, -1, 0.5, -1, -0.5, 1, -0.5],
                [1, 0, 0, 0.5, -1, 0, 0, -0.5],
                [],
            ],
        )
        self.assertIn('vertices="0 -0.5 -1 0.25 1 0.25"', draw(source, "dot", "-y"))

    def test_an_empty_item_of_a_colour_list_is_skipped(self):
        for colours in "red::blue", ":red: :blue:":
            source = f'digraph {{ a -> b [color="{colours}"] a [style=filled, fillcolor="{colours}"] }}'
            self.assertEqual(
                [path.get("stroke") for path in draw_svg(source).iter(f"{SVG}path")], ["red", "blue"]
            )
            self.assertEqual(draw(source, "svg"), draw(source.replace(colours, "red:blue"), "svg"))


class CellLinks(unittest.TestCase):
    CELLS = '<td tooltip="own">a</td><td href="cell">b</td><td href="cell" target="_self">c</td><td>d</td>'

    def links(self, source):
        return [(area.get("href"), area.get("title"), area.get("target")) for area in areas(source)]

    def test_a_cell_takes_what_it_lacks_from_its_object(self):
        stated = f"URL=page tooltip=hint target=_top label={table(self.CELLS)}"
        expected = [
            ("page", "own", "_top"),
            ("cell", "hint", "_top"),
            ("cell", "hint", "_self"),
            ("page", "hint", "_top"),
        ]
        for source in f"a [{stated}]", f"subgraph cluster {{ {stated} a }}", f"{stated} a":
            self.assertEqual(self.links(f"graph {{ {source} }}"), expected, source)
        anchors = draw_svg(f"graph {{ a [{stated}] }}").iter(f"{SVG}a")
        self.assertEqual([anchor.get("target") for anchor in anchors], ["_top", "_top", "_top", "_self"])

    def test_the_nearest_table_comes_first(self):
        label = table(self.CELLS, 'href="table"')
        self.assertEqual(
            self.links(f"graph {{ a [URL=page target=_top label={label}] }}")[:2],
            [("table", "own", "_top"), ("cell", None, "_top")],
        )

    def test_in_an_edges_label_it_is_that_labels_link(self):
        label = table('<td tooltip="own">a</td>')
        labels = f"label={label} headlabel={label} taillabel={label}"
        links = self.links(f"graph {{ a -- b [URL=line labelURL=middle headURL=end {labels}] }}")
        self.assertEqual({href for href, title, _ in links if title == "own"}, {"line", "middle", "end"})

    def test_a_script_link_is_not_handed_down(self):
        source = f'graph {{ a [URL="javascript:run()" label={table(self.CELLS)}] }}'
        self.assertEqual(self.links(source)[0], (None, "own", None))
