"""The wheel, in a fresh virtual environment that sees Sphinx and other callers of dot, but no Graphviz."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from release_files import DIST, GRAPH, SVG, VERSION, PackageTest

INSTALL = ["-m", "pip", "install", "--no-index", "--only-binary=:all:", "--find-links", DIST, "sugi-dot"]


class Wheel(PackageTest):
    @classmethod
    def setUpClass(cls):
        environment = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", environment], check=True)
        cls.scripts = environment / "bin"
        cls.python = cls.scripts / "python"
        cls.earlier = set(os.listdir(cls.scripts))
        subprocess.run([cls.python, *INSTALL, "--quiet"], check=True)

    def script(self, text, path="/nonexistent"):
        return self.succeed(self.python, "-W", "error::UserWarning", "-c", text, PATH=path)

    def test_it_adds_native_programs_and_hides_none_that_it_does_not_replace(self):
        added = set(os.listdir(self.scripts)) - self.earlier
        self.assertEqual(added, {"sugi", "dot", "acyclic", "nop", "tred", "unflatten"})
        self.assertEqual({(self.scripts / name).read_bytes()[:4] for name in added}, {b"\x7fELF"})
        self.assertEqual(self.succeed("dot", "-Tsvg", PATH=self.scripts), SVG)
        reduced = self.succeed("tred", stdin="digraph { a -> b -> c; a -> c }", PATH=self.scripts)
        self.assertEqual(reduced.count("->"), 2)

    def test_it_installs_for_glibc_and_musl_and_finds_its_program_in_a_target_folder(self):
        for tag in "manylinux2014", "manylinux_2_17", "musllinux_1_1":
            self.succeed(self.python, *INSTALL, "--target", tag, f"--platform={tag}_{platform.machine()}")
        ask = [sys.executable, "-c", "import sugi_dot; print(sugi_dot.program_path())"]
        self.assertEqual(self.succeed(*ask, PYTHONPATH=tag), f"{self.work / tag}/bin/sugi\n")
        self.refuse(self.python, *INSTALL, "--target", "other", "--platform=manylinux2014_s390x")

    def test_render(self):
        self.assertEqual(
            self.script(f"import sugi_dot; print(sugi_dot.render({GRAPH!r}).decode(), end='')"), SVG
        )
        self.assertEqual(
            self.script(
                "import sugi_dot as s\n"
                "print(s.__version__, s.program_path(), s.render(b'graph { a }', 'png')[1:4])\n"
                "print(s.render('graph { 種 }', 'plain', flags=['-Nwidth=3']).decode().split()[5:9:3])"
            ),
            f"{VERSION} {self.scripts}/sugi b'PNG'\n['種', '3']\n",
        )

    def test_faults_are_raised_and_warnings_are_pythons(self):
        for arguments, fault in {
            "'digraph { a -> }'": "RenderError: Error: <stdin>:1:16: syntax error",
            "'graph {}', 'nonsense'": "RenderError: .*nonsense",
            "'graph { a [color=nonsense] }'": "RenderWarning: Warning: .*nonsense",
            "'graph {}', flags='-y'": "TypeError: flags is a list",
        }.items():
            text = f"import sugi_dot; sugi_dot.render({arguments})"
            self.assertRegex(self.refuse(self.python, "-W", "error", "-c", text), fault)

    def test_the_module_runs_as_the_program(self):
        self.assertEqual(self.succeed(self.python, "-m", "sugi_dot", "-Tsvg", PATH="/nonexistent"), SVG)
        self.assertIn("can't open absent", self.refuse(self.python, "-m", "sugi_dot", "absent"))

    def test_a_type_checker_sees_its_types(self):
        text = "import sugi_dot\ntext: str = sugi_dot.render('graph {}')"
        said = self.refuse(sys.executable, "-m", "mypy", "--python-executable", self.python, "-c", text)
        self.assertIn('expression has type "bytes"', said)

    def sphinx(self, settings):
        (self.work / "conf.py").write_text(settings)
        (self.work / "index.rst").write_text(
            f"Garden\n======\n\n.. graphviz::\n\n   {GRAPH}\n\n"
            ".. digraph:: b\n   :layout: dot\n\n   bud -> leaf\n"
        )
        return self.python, "-m", "sphinx", "-W", "-E", "-D", "graphviz_output_format=svg", ".", "html"

    def check_sphinx_pictures(self):
        pictures = [path.read_text() for path in self.work.glob("html/_images/*.svg")]
        self.assertEqual(["(sugi " in picture for picture in pictures], [True, True])

    def test_sphinx_needs_no_change_with_the_scripts_on_path(self):
        self.succeed(*self.sphinx('extensions = ["sphinx.ext.graphviz"]'), PATH=self.scripts)
        self.check_sphinx_pictures()

    def test_the_sphinx_extension_needs_no_path(self):
        self.succeed(*self.sphinx('extensions = ["sugi_dot.sphinx"]'), PATH="/nonexistent")
        self.check_sphinx_pictures()

    def test_the_sphinx_extension_keeps_a_program_that_the_project_names(self):
        command = self.sphinx('extensions = ["sugi_dot.sphinx"]\ngraphviz_dot = "our-dot"')
        self.assertIn("'our-dot' cannot be run", self.refuse(*command, PATH="/nonexistent"))

    def test_graphviz(self):
        text = f"import graphviz; graphviz.Source({GRAPH!r}).unflatten(stagger=2).render('g')"
        self.script(text, path=self.scripts)
        self.assertIn(b"/Producer(sugi)", (self.work / "g.pdf").read_bytes())

    def test_pydot(self):
        self.script(
            f"import pydot; pydot.graph_from_dot_data({GRAPH!r})[0].write_svg('g.svg')", path=self.scripts
        )
        self.assertRegex((self.work / "g.svg").read_text(), r"(?s)\(sugi .*>tree</text>")

    def test_diagrams(self):
        self.script(
            "from diagrams import Diagram\nfrom diagrams.aws.storage import S3\n"
            "with Diagram('d', show=False, outformat=['png', 'pdf']): S3('a') >> S3('b')",
            path=self.scripts,
        )
        self.assertEqual((self.work / "d.png").read_bytes()[1:4], b"PNG")
        for part in b"/Producer(sugi)", b"/Image":
            self.assertIn(part, (self.work / "d.pdf").read_bytes())
