"""pip builds the source package and a git URL. PACKAGING_PYTHON is a Python that has the build backend."""

import os
import shutil
import zipfile

from release_files import DIST, ROOT, SVG, VERSION, PackageTest

SOURCES = [DIST / f"sugi_dot-{VERSION}.tar.gz", f"git+{ROOT.as_uri()}"]
INSTALL = ["venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-cache-dir"]


class SourcePackage(PackageTest):
    def setUp(self):
        super().setUp()
        self.succeed(
            os.environ["PACKAGING_PYTHON"], "-m", "venv", "--system-site-packages", "--without-pip", "venv"
        )

    def check_installation(self):
        self.assertEqual(self.succeed("dot", "-Tsvg", PATH=self.work / "venv/bin"), SVG)
        self.assertEqual(self.succeed("venv/bin/python", "-m", "sugi_dot", "-Tsvg", PATH="/nonexistent"), SVG)

    def test_the_source_package_gives_the_very_program_of_the_wheel(self):
        self.succeed(*INSTALL, SOURCES[0])
        self.check_installation()
        (wheel,) = DIST.glob(f"*linux*_{os.uname().machine}.whl")
        released = zipfile.Path(wheel, f"sugi_dot-{VERSION}.data/scripts/sugi").read_bytes()
        self.assertTrue((self.work / "venv/bin/sugi").read_bytes() == released, "the programs differ")

    def test_a_git_url(self):
        self.succeed(*INSTALL, SOURCES[1], CXXFLAGS="-O0")
        self.check_installation()

    def test_what_is_missing_is_named(self):
        tools = self.work / "tools"
        tools.mkdir()
        for added, message in [
            (["git"], "needs meson and ninja on PATH"),
            (["meson", "ninja"], r"(?s)Unknown compiler.*you need a C\+\+20 compiler"),
            (
                ["c++", "as", "ld", "ar", "pkg-config"],
                r'(?s)"eigen3" not found.*apt-get install .*libeigen3-dev',
            ),
        ]:
            for name in added:
                (tools / name).symlink_to(shutil.which(name, path="/usr/bin"))
            for source in SOURCES:
                said = self.refuse(*INSTALL, source, PATH=tools, PKG_CONFIG_LIBDIR="/nonexistent")
                self.assertRegex(said, message)
                self.assertNotIn("Traceback", said)
