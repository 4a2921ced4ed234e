"""The API reference builds without a warning, with sugi drawing its graphs."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Reference(unittest.TestCase):
    def test_it_covers_both_apis_and_sugi_drew_its_graphs(self):
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run([ROOT / "scripts/reference", folder], capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("sugi_drawing_render", Path(folder, "sugi_8h.html").read_text("utf-8"))
            self.assertIn("dropScriptUrls", Path(folder, "structsugi_1_1Options.html").read_text("utf-8"))
            picture = Path(folder, "sugi_8hpp__incl.svg").read_text("utf-8")
            self.assertIn("(sugi ", picture)
            self.assertIn('href="options_8hpp.html"', picture)
