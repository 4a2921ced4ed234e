"""Sphinx's graphviz and inheritance_diagram extensions."""

import sys
from xml.etree import ElementTree

from sites import DOT_FOLDER, HERE, SUGI, Page, SiteTest


class SphinxTest(SiteTest):
    def build(self, builder, *settings, path=DOT_FOLDER):
        command = [sys.executable, "-m", "sphinx", "-q", "-W", "-b", builder, *(f"-D{s}" for s in settings)]
        self.generate(command + [".", self.out], HERE / "sphinx", path=path)

    def test_png_with_a_map_for_each_picture(self):
        self.build("html")
        self.assertEqual(self.check_pictures_and_maps(self.out), 6)
        self.assertEqual([len(areas) for areas in Page(self.out / "index.html").maps.values()], [1, 1, 4])

    def test_svg_through_the_setting(self):
        self.build("html", "graphviz_output_format=svg", f"graphviz_dot={SUGI}", path="/nonexistent")
        documents = Page(self.out / "index.html").documents
        self.assertEqual(len(documents), 3)
        texts = {text.text for path in documents for text in ElementTree.parse(path).findall(".//{*}text")}
        self.assertLessEqual({"egg", "Küken", "animals.Duck"}, texts)

    def test_latex(self):
        self.build("latex")
        text = "".join(map(self.check_pdf, self.out.glob("*.pdf")))
        self.assertLessEqual({"egg", "Küken", "animals.Duck"}, set(text.split()))
