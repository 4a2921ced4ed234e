"""scripts/sugi on a system that has no apt, made by a PATH that holds only some programs."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from test_install import BUILD, FULL, ROOT, run

BASICS = "bash sh env dirname basename readlink uname cut tr grep sed mkdir ln cat rm".split()
COMPILER = ["c++", "as", "ld", "ar"]


class WithoutApt(unittest.TestCase):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.work)
        for name in run("git", "ls-files", cwd=ROOT).splitlines():
            if (ROOT / name).is_file():
                (self.work / "sugi" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.work / "sugi" / name)
        (self.work / "bin").mkdir()
        self.provide(*BASICS)

    def provide(self, *programs):
        for name in programs:
            (self.work / "bin" / name).symlink_to(shutil.which(name))

    def sugi(self, *arguments, **variables):
        own = {"PATH": self.work / "bin", "SUGI_CACHE": self.work / "cache", "CXX": "c++", **variables}
        return subprocess.run(
            [self.work / "sugi/scripts/sugi", *arguments], env=os.environ | own, capture_output=True
        )

    def complaint(self, **variables):
        done = self.sugi("--version", **variables)
        self.assertEqual([done.returncode, done.stdout], [1, b""])
        return [line.strip() for line in done.stderr.decode().splitlines()]

    def test_it_names_what_is_missing_and_nothing_else(self):
        self.provide(*COMPILER, "meson", "pkg-config")
        known = self.work / "pkgconfig"
        known.mkdir()
        for name in "stb", "nlohmann_json":
            shutil.copy(run("pkg-config", "--path", name).strip(), known)
        self.assertEqual(
            self.complaint(PKG_CONFIG_LIBDIR=known),
            [
                "sugi: install these and run this again: Ninja, Eigen",
                "With micromamba on PATH, this script takes them from conda-forge.",
            ],
        )

    def test_without_a_compiler_it_does_not_call_libraries_missing(self):
        self.provide("meson", "ninja", "pkg-config")
        said = self.complaint()
        self.assertEqual(said[0], "sugi: install these and run this again: a C++20 compiler")
        self.assertRegex(said[1], "no telling .*: Eigen, stb, nlohmann-json, utfcpp, fast_float$")

    @unittest.skipUnless(FULL, "it installs a compiler and builds the whole program")
    def test_with_micromamba_it_needs_only_stb_and_draws_the_same_bytes(self):
        self.provide("micromamba")
        said = self.complaint()
        self.assertRegex(said[0], "installing cxx-compiler .*meson .*eigen .*from conda-forge")
        self.assertEqual(said[-2], "sugi: install these and run this again: stb")

        headers = run("pkg-config", "--cflags-only-I", "stb").strip().removeprefix("-I")
        arguments = "-Tsvg", "-Tpng", "-Tpdf", ROOT / "examples/includes.dot"
        done = self.sugi(*arguments, CPLUS_INCLUDE_PATH=headers)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        self.assertNotIn(b"installing", done.stderr)
        self.assertEqual(done.stdout, subprocess.check_output([BUILD / "sugi", *arguments]))
