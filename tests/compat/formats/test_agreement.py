"""Formats agree with each other, however they are asked for."""

import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from outputs import SUGI, SVG, bounds, draw, draw_bytes, draw_svg, groups, numbers

FORMATS = "canon dot dot_json gv json json0 plain plain-ext xdot".split()
FORMATS += "cmapx cmapx_np eps imap pdf png ps svg svgz".split()
GRAPH = """digraph G {
  node [shape=box]
  subgraph cluster_a { label=A; URL="c.html"; a [URL="a.html"]; b [style=filled, fillcolor="red:blue"] }
  a -> {b c d} [label=x]; d -> a [URL="e.html"]; c -> c
}"""


def svg_in_pixels(svg, x, y):
    """Where a browser shows a point of the drawing."""
    scale, _, turn, right, down = numbers(groups(svg, "graph")["G"].get("transform"))
    x, y = (y + down, -(x + right)) if turn else (x + right, y + down)
    _, _, width, height = numbers(svg.get("viewBox"))
    zoom = min(numbers(svg.get("width"))[0] / width, numbers(svg.get("height"))[0] / height) * 96 / 72
    return x * scale * zoom, y * scale * zoom


class Agreement(unittest.TestCase):
    def test_formats_are_the_same_together_and_apart(self):
        apart = {format: draw_bytes(GRAPH, format) for format in FORMATS}
        for order in FORMATS, FORMATS[::-1]:
            with tempfile.TemporaryDirectory() as folder:
                flags = [flag for format in order for flag in (f"-T{format}", f"-o{format}")]
                subprocess.run([SUGI, *flags], input=GRAPH.encode(), cwd=folder, check=True)
                for format in order:
                    self.assertEqual(Path(folder, format).read_bytes(), apart[format], format)

    def check_map(self, *flags):
        svg = draw_svg(GRAPH, *flags)
        corners = numbers(groups(svg, "node")["a"].find(f".//{SVG}polygon").get("points"))
        shown = bounds([z for point in zip(corners[0::2], corners[1::2]) for z in svg_in_pixels(svg, *point)])
        area = numbers(re.search(r'href="a.html".*coords="(.*)"', draw(GRAPH, "cmapx", *flags))[1])
        for got, meant in zip(area, shown, strict=True):
            self.assertAlmostEqual(got, meant, delta=1.5)
        pixels = struct.unpack(">II", draw_bytes(GRAPH, "png", *flags)[16:24])
        for got, side in zip(pixels, ["width", "height"]):
            self.assertAlmostEqual(got, numbers(svg.get(side))[0] * 96 / 72, delta=1.5)
        return svg

    def test_the_map_matches_svg_and_png(self):
        for flags in [], ["-Grotate=90", "-Gmargin=0.5,0.2"], ["-Gsize=1,1", "-Gpad=0.3"], ["-Gsize=9,9!"]:
            with self.subTest(flags):
                self.check_map(*flags)

    def test_the_map_matches_past_the_pixel_limit(self):
        svg = self.check_map("-Gpad=200,200")
        self.assertLess(numbers(svg.get("width"))[0], 0.9 * numbers(svg.get("viewBox"))[2])
