"""Installs sugi outside the checkout, and builds the examples against it as a stranger would."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SUGI", ROOT / "build/sugi")).resolve().parent
FULL = bool(os.environ.get("FULL"))

EXAMPLES = {
    "convert": ">measure</text>",
    "builder": 'href="Circle.html" title="Circle"',
    "layout": "box at 40,91\n",
    "draw": ">program</text>",
    "pick": "object, stated in line 3\n",
}


def run(*command, cwd=None, **variables):
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(
        [str(word) for word in command], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


class WithExamples(unittest.TestCase):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.work)
        self.examples = shutil.copytree(
            ROOT / "examples", self.work / "examples", ignore=shutil.ignore_patterns("web")
        )

    def check_examples(self, folder, names=EXAMPLES, **variables):
        for name in names:
            self.assertIn(EXAMPLES[name], run(folder / name, **variables))


class Installed(WithExamples):
    @classmethod
    def setUpClass(cls):
        stage = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, stage)
        run("meson", "install", "--no-rebuild", "-C", BUILD, "--destdir", stage)
        cls.stage = stage
        cls.prefix = next(stage.rglob("bin/sugi")).parents[1]
        cls.libraries = next(stage.rglob("libsugi.so")).parent

    def flags(self, *options):
        found_in = {"PKG_CONFIG_PATH": self.libraries / "pkgconfig", "PKG_CONFIG_SYSROOT_DIR": self.stage}
        return run("pkg-config", "--cflags", "--libs", *options, "sugi", **found_in).split()

    def test_dot_is_a_link_in_a_folder_of_its_own(self):
        folder = Path(run(self.prefix / "bin/sugi", "--dot-path").strip())
        self.assertEqual(folder, self.prefix.resolve() / "libexec/sugi")
        self.assertEqual(run(self.prefix / "bin/sugi", "--dot-path=all"), f"{folder}-all\n")
        self.assertEqual(os.listdir(self.prefix / "bin"), ["sugi"])
        self.assertIn("<svg ", run(folder / "dot", "-Tsvg", self.examples / "includes.dot"))

    def test_the_shared_library_exports_the_api_and_nothing_else(self):
        listing = run("nm", "-DC", "--defined-only", "--format=just-symbols", self.libraries / "libsugi.so")
        symbols = set(listing.splitlines())
        declared = set(
            re.findall(r"SUGI_API .*?(sugi_\w+)\(", (ROOT / "include/sugi/sugi.h").read_text("utf-8"))
        )
        self.assertIn("sugi_render", declared)
        self.assertEqual({symbol for symbol in symbols if symbol.startswith("sugi_")}, declared)

        headers = "".join(path.read_text("utf-8") for path in (ROOT / "include/sugi").glob("*.hpp"))
        public = set(
            re.findall(r"(?:class|struct) SUGI_API (\w+)", headers)
            + re.findall(r"SUGI_API .*?(\w+)\(", headers)
        )
        hidden = set(re.findall(r"(?:class|struct) (\w+);", headers))
        for symbol in symbols - declared:
            names = re.findall(r"\w+", re.search(r"sugi::([\w:~]*)|$", symbol)[1] or "?")
            self.assertTrue(names and names[0] in public and not hidden & set(names[1:]), symbol)

    def test_pkg_config_with_c_and_cpp(self):
        strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        run("cc", "-std=c99", *strict, "draw.c", "-o", "draw", *self.flags(), cwd=self.examples)
        run("c++", "-std=c++20", *strict, "builder.cpp", "-o", "builder", *self.flags(), cwd=self.examples)
        self.check_examples(self.examples, ["draw", "builder"], LD_LIBRARY_PATH=self.libraries)
        run("cc", "-static", "draw.c", "-o", "draw", *self.flags("--static"), cwd=self.examples)
        self.check_examples(self.examples, ["draw"])

    def cmake(self):
        run(
            "cmake",
            "-S",
            self.examples,
            "-B",
            self.work / "build",
            "-GNinja",
            f"-DCMAKE_PREFIX_PATH={self.prefix}",
        )
        run("cmake", "--build", self.work / "build")

    def test_cmake(self):
        self.cmake()
        self.check_examples(self.work / "build")

    def test_cmake_with_c_alone_and_the_static_library(self):
        (self.examples / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.18)\nproject(c C)\nfind_package(sugi REQUIRED)\n"
            "add_executable(draw draw.c)\ntarget_link_libraries(draw sugi::static)\n"
        )
        self.cmake()
        self.check_examples(self.work / "build", ["draw"])
        self.assertNotIn("libsugi", run("ldd", self.work / "build/draw"))

    def test_the_manual_page_and_the_completion_work(self):
        page = subprocess.run(
            ["groff", "-man", "-ww", "-Tascii", "-P-cbou", self.prefix / "share/man/man1/sugi.1"],
            capture_output=True,
            text=True,
        )
        self.assertEqual(page.stderr, "")
        self.assertIn("--dot-path", page.stdout)
        script = '. "$0"; COMP_WORDS=(sugi "$2") COMP_CWORD=1; _sugi "$1"; echo "${COMPREPLY[@]}"'
        completion = ["bash", "-c", script, self.prefix / "share/bash-completion/completions/sugi"]
        self.assertEqual(run(*completion, self.prefix / "bin/sugi", "-Tcmapx"), "-Tcmapx -Tcmapx_np\n")
        self.assertEqual(run(*completion, self.prefix / "bin/sugi", "--la"), "--layered\n")


@unittest.skipUnless(FULL, "each builds the whole library")
class FromGit(WithExamples):
    def test_a_clone_builds_installs_and_draws(self):
        run("git", "clone", ROOT.as_uri(), "clone", cwd=self.work)
        run(
            "meson",
            "setup",
            "build",
            "-Doptimization=0",
            "-Dtests=disabled",
            f"--prefix={self.work}/prefix",
            cwd=self.work / "clone",
        )
        run("meson", "install", "-C", "build", cwd=self.work / "clone")
        shutil.rmtree(self.work / "clone")
        self.assertIn(
            ">router.hpp</text>", run(self.work / "prefix/bin/sugi", "-Tsvg", self.examples / "includes.dot")
        )

    def test_meson_subproject_through_wrap_git(self):
        (self.examples / "subprojects").mkdir()
        (self.examples / "subprojects/sugi.wrap").write_text(
            f"[wrap-git]\nurl = {ROOT.as_uri()}\nrevision = head\n\n[provide]\ndependency_names = sugi\n"
        )
        run("meson", "setup", "build", "-Doptimization=0", "--force-fallback-for=sugi", cwd=self.examples)
        run("ninja", "-C", "build", cwd=self.examples)
        self.check_examples(self.examples / "build")
