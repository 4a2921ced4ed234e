"""What the tests of dist/ share. They work outside the checkout, as a stranger would."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
DIST = ROOT / "dist"
SUGI = os.environ.get("SUGI", ROOT / "build/sugi")
VERSION = subprocess.check_output([SUGI, "--version"], text=True).split()[1]
GRAPH = "digraph { seed -> tree }"
SVG = subprocess.check_output([SUGI, "-Tsvg"], input=GRAPH, text=True)


def attempt(*command, cwd, stdin=GRAPH, **variables):
    """Runs a command with these variables added to the environment."""
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in variables.items()}},
        input=stdin,
        capture_output=True,
        text=True,
    )


class PackageTest(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def succeed(self, *command, **settings):
        done = attempt(*command, **{"cwd": self.work, **settings})
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def refuse(self, *command, **settings):
        """Returns all that the command said."""
        done = attempt(*command, **{"cwd": self.work, **settings})
        self.assertNotEqual(done.returncode, 0, command)
        return done.stdout + done.stderr
