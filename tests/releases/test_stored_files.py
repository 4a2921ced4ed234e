"""What users stored with release 0.1.0 still opens, whole. npm.test.js has the playground's links."""

import shlex
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

from outputs import SUGI, draw

RELEASE = Path(__file__).with_name("0.1.0")


def rows_of(plain):
    """The names of the nodes, row by row from the top, each row from the left."""
    nodes = [shlex.split(line)[1:4] for line in plain.splitlines() if line.startswith("node ")]
    rows = {}
    for name, _, y in sorted(nodes, key=lambda node: (-float(node[2]), float(node[1]))):
        rows.setdefault(y, []).append(name)
    return list(rows.values())


class Drawings(unittest.TestCase):
    def test_like_keeps_every_node_in_its_row_and_order(self):
        graph = (RELEASE / "like/graph.dot").read_text("utf-8")
        stored = rows_of((RELEASE / "like/earlier.plain").read_text("utf-8"))
        self.assertNotEqual(rows_of(draw(graph, "plain")), stored, "a fresh layout must differ")
        for format in ("json", "json0", "dot", "xdot"):
            with self.subTest(format):
                self.assertEqual(
                    rows_of(draw(graph, "plain", "--like", RELEASE / f"like/earlier.{format}")), stored
                )


class Site(unittest.TestCase):
    def test_a_stored_site_is_brought_up_to_date(self):
        work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(RELEASE / "tree", work / "tree")
        with tarfile.open(RELEASE / "site.tar.gz") as archive:
            archive.extractall(work)
        self.assertTrue((work / "site/files/src/gone.c.html").exists())
        (work / "tree/src/gone.c").rename(work / "tree/src/new.c")
        (work / "site/files/notes.html").write_text("my own page")

        def write_site(name):
            command = [SUGI, "includes", "tree", "--root", "tree", "-I", "tree/include", "--site", name]
            done = subprocess.run(command, cwd=work, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)
            files = (path for path in (work / name).rglob("*") if path.is_file())
            return {path.relative_to(work / name).as_posix(): path.read_bytes() for path in files}

        fresh = write_site("fresh")
        self.assertEqual(write_site("site"), {**fresh, "files/notes.html": b"my own page"})
        # Others may have linked to these.
        self.assertLessEqual(
            {"index.html", "files/src/main.c.html", "files/include/app/kiln.h.html"}, set(fresh)
        )
