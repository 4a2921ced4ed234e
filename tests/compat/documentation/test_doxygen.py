"""Doxygen with nothing changed but DOT_PATH. $DOXYGENS lists the programs to try."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

from sites import DOT_FOLDER, HERE, Page, SiteTest

DOXYGENS = [shutil.which(name) for name in os.environ.get("DOXYGENS", "doxygen").split(os.pathsep)]
GRAPHS = ["classRing__inherit__graph", "classRing__coll__graph", "circle_8hpp__incl", "point_8hpp__dep__incl"]
GRAPHS += ["*_cgraph", "*_icgraph", "dir_*_dep", "inherit_graph_0", "graph_legend", "*inline_dotgraph_*"]


class DoxygenTest(SiteTest):
    def for_each_doxygen(self, check, **settings):
        for number, doxygen in enumerate(DOXYGENS):
            with self.subTest(doxygen=doxygen):
                out = self.out / f"site {number}"
                settings.update(DOT_PATH=DOT_FOLDER, OUTPUT_DIRECTORY=out)
                lines = "".join(f'{name} = "{value}"\n' for name, value in settings.items())
                self.generate([doxygen, "-"], HERE / "doxygen", "@INCLUDE = Doxyfile\n" + lines)
                check(out)

    def graphs_in(self, folder, extension, names=GRAPHS):
        found = [sorted(folder.glob(f"{name}.{extension}")) for name in names]
        self.assertEqual([name for name, paths in zip(names, found) if not paths], [])
        return sum(found, [])

    def test_default_png(self):
        def check(out):
            subprocess.run(["pngcheck", "-q", *self.graphs_in(out / "html", "png")], check=True)
            self.assertGreater(self.check_pictures_and_maps(out / "html"), 30)

        self.for_each_doxygen(check)

    def test_uml_look(self):
        def check(out):
            self.graphs_in(out / "html", "png")
            self.assertGreater(self.check_pictures_and_maps(out / "html"), 30)

        self.for_each_doxygen(check, UML_LOOK="YES", DOT_UML_DETAILS="YES")

    def test_jpeg_and_gif(self):
        for extension in ("jpg", "gif"):
            self.out /= extension
            self.out.mkdir()
            self.for_each_doxygen(
                lambda out: self.assertGreater(self.check_pictures_and_maps(out / "html"), 30),
                DOT_IMAGE_FORMAT=extension,
            )

    def test_interactive_svg(self):
        def check(out):
            links = []
            for path in self.graphs_in(out / "html", "svg"):
                self.assertIn("sugi", path.read_text())
                anchors = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}a")
                links += filter(
                    None, (anchor.get("{http://www.w3.org/1999/xlink}href") for anchor in anchors)
                )
            self.assertIn("classCircle.html", links)
            self.assertEqual([link for link in links if not (out / "html" / link.split("#")[0]).exists()], [])
            documents = Page(out / "html/classRing.html").documents
            self.assertEqual([path.is_file() for path in documents], [True] * 3)

        self.for_each_doxygen(check, DOT_IMAGE_FORMAT="svg", INTERACTIVE_SVG="YES")

    def figures_in(self, latex, extension):
        """The figures that the pages include. Doxygen has read the size of each."""
        pages = "".join(path.read_text() for path in latex.glob("*.tex"))
        figures = re.findall(r"\\includegraphics\[(?:width|height)=[1-9]\d+pt\]\{(\w+)\}", pages)
        self.assertIn("classRing__inherit__graph", figures)
        return [latex / f"{figure}.{extension}" for figure in figures]

    def test_latex_with_pdf(self):
        def check(out):
            text = "".join(map(self.check_pdf, self.figures_in(out / "latex", "pdf")))
            self.assertLessEqual({"Ring", "discArea", "point.hpp"}, set(text.split()))

        self.for_each_doxygen(check, GENERATE_LATEX="YES", GENERATE_HTML="NO")

    def test_latex_with_eps(self):
        def check(out):
            command = ["gs", "-q", "-dBATCH", "-dNOPAUSE", "-sDEVICE=txtwrite", "-sOutputFile=-"]
            text = subprocess.check_output(command + self.figures_in(out / "latex", "eps"), text=True)
            self.assertIn("Circle", text)

        self.for_each_doxygen(check, GENERATE_LATEX="YES", GENERATE_HTML="NO", USE_PDFLATEX="NO")
