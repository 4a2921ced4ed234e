"""Scratch source trees, and the graphs that `sugi includes` draws of them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SUGI = os.path.abspath(os.environ["SUGI"])
REPOSITORY = Path(__file__).resolve().parents[3]


class TreeTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()

    def write(self, tree):
        """A value is a file's text, or the list of what it includes."""
        for name, text in tree.items():
            if isinstance(text, list):
                text = "".join(f"#include {h}\n" if h[0] == "<" else f'#include "{h}"\n' for h in text)
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def run_sugi(self, *arguments, status=0, **options):
        options.setdefault("cwd", self.root)
        done = subprocess.run(
            [SUGI, "includes", *arguments], capture_output=True, text=True, timeout=300, **options
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def graph(self, *arguments, **options):
        """The nodes' attributes by name, and the edges as "tail>head"."""
        data = json.loads(self.run_sugi(*arguments, "-Tdot_json", **options).stdout)
        objects = data.get("objects", [])
        edges = {f"{objects[e['tail']]['name']}>{objects[e['head']]['name']}" for e in data.get("edges", [])}
        return {each["name"]: each for each in objects}, edges

    def edges(self, *arguments, **options):
        return " ".join(sorted(self.graph(*arguments, **options)[1]))
