"""Python's diagrams package, whose nodes are icons with captions."""

import io
import os
import subprocess
from unittest import mock
from xml.etree import ElementTree

from diagrams import Cluster, Diagram
from diagrams.aws.compute import EC2
from diagrams.aws.storage import S3
from PIL import ImageChops
from sites import DOT_FOLDER, SiteTest, on_white


def rows_with(mask):
    return [y for y in range(mask.height) if mask.crop((0, y, mask.width, y + 1)).getbbox()]


class DiagramsTest(SiteTest):
    def draw(self, content, formats, **settings):
        with mock.patch.dict(os.environ, PATH=DOT_FOLDER):
            with Diagram(filename=str(self.out / "d"), show=False, outformat=formats, **settings):
                content()

    def test_icons_are_square_and_clear_of_their_captions(self):
        for label in "build bucket", "build\nbucket":
            self.draw(lambda: S3(label), ["png", "jpg", "pdf", "svg"], graph_attr={"embedimages": "true"})
            pdf = subprocess.check_output(["pdftoppm", "-png", "-r", "96", self.out / "d.pdf"])
            svg = subprocess.check_output(["rsvg-convert", self.out / "d.svg"])
            for file in self.out / "d.png", self.out / "d.jpg", io.BytesIO(pdf), io.BytesIO(svg):
                picture = on_white(file)
                _, green, blue = picture.split()
                icon = ImageChops.subtract(green, blue).point(lambda value: 255 * (value > 50)).getbbox()
                self.assertAlmostEqual(icon[2] - icon[0], 135, delta=2)
                self.assertAlmostEqual(icon[3] - icon[1], 135, delta=2)
                rows = rows_with(picture.convert("L").point(lambda value: 255 * (value < 160)))
                self.assertGreaterEqual(min(row for row in rows if row > icon[3]) - icon[3], 4)

    def test_each_icon_is_embedded_once(self):
        def content():
            with Cluster("workers"):
                workers = [EC2(f"worker {number}") for number in range(3)]
            workers >> S3("bucket")

        self.draw(content, "svg", graph_attr={"embedimages": "true"})
        svg = ElementTree.parse(self.out / "d.svg")
        self.assertEqual([len(svg.findall(f".//{{*}}{tag}")) for tag in ("image", "use")], [2, 4])
