"""What .ci/run counts and reports, tried on steps that are made up for it."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

UNITTEST = "python3 -B -m unittest discover -s suite"
SUITE = """import unittest
class Suite(unittest.TestCase):
    def test_runs(self): pass
    @unittest.skip("not today")
    def test_skipped(self): pass
"""


class Run(unittest.TestCase):
    def run_steps(self, suite="", readme_test="true", **steps):
        """The exit code and the summary, without its times."""
        files = {f".ci/steps/10-{name}.sh": text for name, text in steps.items()}
        files["scripts/lib/common.sh"] = "build_packages=(); need_packages() { :; }"
        files["scripts/lib/toolchains.sh"] = ""
        files["scripts/test"] = f"#!/bin/sh\n{readme_test}"
        files["suite/test_suite.py"] = suite
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / ".ci", Path(folder, ".ci"), ignore=shutil.ignore_patterns("steps"))
            for name, text in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text + "\n")
                Path(folder, name).chmod(0o755)
            done = subprocess.run([Path(folder, ".ci/run")], capture_output=True, text=True)
        summary = done.stdout.split("\n\n")[-1]
        return done.returncode, [" ".join(re.sub(r" \d+ s\b", "", s).split()) for s in summary.splitlines()]

    def test_a_skipped_test_has_not_passed(self):
        self.assertEqual(self.run_steps(SUITE, a=UNITTEST), (0, ["a ok 1 skipped", "1 passed, 0 failed"]))
        self.assertEqual(
            self.run_steps(a=r"printf '# tests 2\n# pass 0\n# skipped 2\n'"),
            (0, ["a ok 2 skipped", "0 passed, 0 failed"]),
        )

    def test_a_suite_that_ran_no_test_fails(self):
        for step in (UNITTEST, "echo No tests ran", r"printf 'ok 1 - /x/a.test.js\n# pass 1\n'"):
            self.assertEqual(
                self.run_steps(a=step), (1, ["a FAILED a suite ran no test", "0 passed, 1 failed"]), step
            )

    def test_the_steps_left_out_are_named(self):
        self.assertEqual(
            self.run_steps(a="true", slow="# only: full\nfalse"),
            (0, ["a ok", "Left out: slow", "1 passed, 0 failed"]),
        )

    def test_the_test_command_of_the_readme_follows_the_build(self):
        self.assertRegex((ROOT / "README.md").read_text("utf-8"), r"(?m)^scripts/test +#")
        self.assertEqual(
            self.run_steps(build="true", readme_test="echo 'test cases: 5 | 3 passed | 2 failed'; exit 1"),
            (1, ["build ok", "test FAILED", "4 passed, 2 failed"]),
        )
