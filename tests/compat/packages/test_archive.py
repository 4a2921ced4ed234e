"""The library in the Linux archive. packages.test.js tries the program."""

import platform
import shutil
import tarfile

from release_files import DIST, ROOT, VERSION, PackageTest

NAME = f"sugi-{VERSION}-linux-{platform.machine()}"


class Archive(PackageTest):
    def setUp(self):
        super().setUp()
        self.succeed("tar", "-xf", DIST / f"{NAME}.tar.gz")
        self.prefix = self.work / NAME
        shutil.copytree(ROOT / "examples", self.work / "examples", ignore=shutil.ignore_patterns("web"))

    def test_pkg_config_finds_it_where_it_was_unpacked(self):
        for linking, query in ([], []), (["-static"], ["--static"]):
            flags = self.succeed(
                "pkg-config",
                "--cflags",
                "--libs",
                *query,
                "sugi",
                PKG_CONFIG_LIBDIR=self.prefix / "lib/pkgconfig",
            )
            self.succeed("cc", *linking, "examples/draw.c", "-o", "draw", *flags.split())
            self.assertIn(">program</text>", self.succeed("./draw", LD_LIBRARY_PATH=self.prefix / "lib"))

    def test_cmake_finds_it_too(self):
        self.succeed(
            "cmake", "-S", "examples", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        self.succeed("cmake", "--build", "build", "--target", "convert")
        self.assertIn(">measure</text>", self.succeed("build/convert"))
        self.assertIn(str(self.prefix), self.succeed("ldd", "build/convert"))

    def test_its_entries_tell_nothing_of_the_machine(self):
        committed = int(self.succeed("git", "log", "-1", "--format=%ct", cwd=ROOT))
        with tarfile.open(DIST / f"{NAME}.tar.gz") as archive:
            self.assertEqual({(e.mtime, e.uid, e.gid, e.uname) for e in archive}, {(committed, 0, 0, "")})
            self.assertEqual({e.mode for e in archive if not e.issym()}, {0o644, 0o755})
            for entry in archive:
                if entry.isfile():
                    self.assertFalse(bytes(ROOT) in archive.extractfile(entry).read(), entry.name)
