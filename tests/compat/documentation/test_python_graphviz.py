"""Python's graphviz package."""

import os
from unittest import mock

import graphviz
from sites import DOT_FOLDER, SiteTest, on_white


class PythonGraphvizTest(SiteTest):
    def setUp(self):
        super().setUp()
        self.graph = graphviz.Digraph("steps", node_attr={"shape": "box"})
        self.graph.edge("read", "dräw", label="then")
        self.only_sugi = mock.patch.dict(os.environ, PATH=DOT_FOLDER)

    def test_version(self):
        with self.only_sugi:
            self.assertEqual(graphviz.version(), (2, 43, 0))

    def test_render_writes_the_file_that_it_names(self):
        with self.only_sugi:
            self.graph.render(directory=self.out)
            png = self.graph.render(directory=self.out, format="png", renderer="cairo", formatter="gd")
        self.assertIn("dräw", self.check_pdf(self.out / "steps.gv.pdf"))
        self.assertEqual(on_white(png).convert("L").getextrema(), (0, 255))

    def test_pipe(self):
        with self.only_sugi:
            self.assertIn(">dräw</text>", self.graph.pipe(format="svg", encoding="utf-8"))
            self.assertTrue(self.graph.pipe(format="png").startswith(b"\x89PNG"))

    def test_unflatten_makes_a_wide_graph_narrow(self):
        self.graph.edges(("read", f"leaf {i}") for i in range(11))
        for i in range(6):
            self.graph.node(f"lone {i}")
        with self.only_sugi:
            narrow = self.graph.unflatten(stagger=3, fanout=True, chain=5)
            before, after = (float(each.pipe(format="plain").split()[2]) for each in (self.graph, narrow))
        self.assertEqual(
            [narrow.source.count(text) for text in ("minlen=3", "style=invis", "dräw")], [4, 5, 1]
        )
        self.assertLess(after, 0.6 * before)

    def test_a_syntax_error_raises(self):
        with self.only_sugi, self.assertRaises(graphviz.CalledProcessError) as raised:
            graphviz.Source("digraph { a -> }").pipe(format="svg", quiet=True)
        self.assertIn(b"syntax error", raised.exception.stderr)
