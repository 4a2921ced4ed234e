"""The Debian packages, under lintian and in a throw-away root."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from release_files import DIST, ROOT, VERSION, PackageTest

ARCHITECTURE = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
PACKAGES = [*DIST.glob(f"*_{ARCHITECTURE}.deb"), *DIST.glob("*_all.deb")]


class Debian(PackageTest):
    def test_lintian_finds_nothing_but_the_static_link(self):
        said = self.succeed("lintian", "--allow-root", "--no-override", "--fail-on", "none", *PACKAGES)
        self.assertEqual(re.findall(r"(?m)^[EW]: (\S+ \S+)", said), ["sugi: statically-linked-binary"])

    def test_the_library_builds_an_example(self):
        for package in PACKAGES:
            self.succeed("dpkg-deb", "--extract", package, "root")
        (folder,) = self.work.glob("root/usr/lib/*/pkgconfig")
        query = dict(PKG_CONFIG_LIBDIR=folder, PKG_CONFIG_SYSROOT_DIR=self.work / "root")
        self.assertEqual(self.succeed("pkg-config", "--modversion", "sugi", **query), f"{VERSION}\n")
        flags = self.succeed("pkg-config", "--cflags", "--libs", "sugi", **query).split()
        self.succeed("cc", ROOT / "examples/draw.c", "-o", "draw", *flags)
        self.assertIn(">program</text>", self.succeed("./draw", LD_LIBRARY_PATH=folder.parent))

    def test_they_replace_graphviz_draw_through_doxygen_and_purge(self):
        trial = shutil.copytree(ROOT / "tests/compat/documentation/doxygen", self.work / "trial")
        for file in Path(__file__).with_name("in_debian_root.sh"), *PACKAGES:
            shutil.copy(file, trial)
        self.work.chmod(0o755)  # without root, the hooks run as another user
        self.succeed(
            "mmdebstrap",
            "--variant=apt",
            "--include=doxygen,graphviz,python3-graphviz,python3-pydot",
            f"--customize-hook=copy-in {shlex.quote(str(trial))} /tmp",
            '--customize-hook=chroot "$1" bash /tmp/trial/in_debian_root.sh',
            "bookworm",
            "/dev/null",
            stdin="",
        )
