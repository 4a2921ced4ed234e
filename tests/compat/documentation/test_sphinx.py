"""Sphinx's graphviz and inheritance_diagram extensions."""

import subprocess
import sys
from xml.etree import ElementTree

from PIL import ImageChops
from sites import DOT_FOLDER, HERE, SUGI, Page, SiteTest, on_white


class SphinxTest(SiteTest):
    def build(self, builder, *settings, path=DOT_FOLDER, source=HERE / "sphinx"):
        command = [sys.executable, "-m", "sphinx", "-q", "-W", "-b", builder, *(f"-D{s}" for s in settings)]
        self.generate(command + [".", self.out], source, path=path)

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

    def test_japanese_and_emoji_need_no_set_up(self):
        source = self.out / "source"
        source.mkdir()
        (source / "conf.py").write_text('extensions = ["sphinx.ext.graphviz"]')
        graph = 'digraph { "種をまく" -> "🌱" }'
        (source / "index.rst").write_text(f"Garden\n======\n\n.. graphviz::\n\n   {graph}\n", "utf-8")

        self.build("html", source=source)
        (png,) = self.out.glob("_images/*.png")
        # This would warn of a character that is drawn as a box.
        alone = subprocess.run([SUGI, "-Tpng"], input=graph.encode(), capture_output=True)
        self.assertEqual((alone.stderr, alone.stdout), (b"", png.read_bytes()))
        red, green, _ = on_white(png).split()
        self.assertGreater(ImageChops.subtract(green, red).getextrema()[1], 30)

        self.build("latex", source=source)
        (pdf,) = self.out.glob("graphviz-*.pdf")
        self.assertEqual(self.check_pdf(pdf).split(), ["種をまく", "🌱"])
        self.assertRegex(pdf.read_bytes(), rb"(?s)CJKjp.*NotoColorEmoji")
