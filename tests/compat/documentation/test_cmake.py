"""CMake's FindDoxygen and its graph of targets."""

import shutil
import subprocess

from sites import DOT_FOLDER, HERE, SUGI, SiteTest

PROJECT = f"""
cmake_minimum_required(VERSION 3.19)
project(shapes NONE)
add_library(core INTERFACE)
add_library(shapes INTERFACE)
target_link_libraries(shapes INTERFACE core)
find_package(Doxygen REQUIRED dot)
doxygen_add_docs(docs "{HERE}/doxygen")
"""


class CMakeTest(SiteTest):
    def test_documentation_and_targets(self):
        (self.out / "CMakeLists.txt").write_text(PROJECT)
        setting = f"-DDOXYGEN_DOT_EXECUTABLE={DOT_FOLDER}/dot"
        configure = ["cmake", "-GNinja", "-B", "build", setting, "--graphviz=targets.dot"]
        subprocess.run(configure, cwd=self.out, check=True, stdout=subprocess.DEVNULL)
        build = [shutil.which("cmake"), "--build", "build", "--target", "docs"]
        subprocess.run(
            build, cwd=self.out, env={"PATH": "/nonexistent"}, check=True, stdout=subprocess.DEVNULL
        )
        self.assertGreater(self.check_pictures_and_maps(self.out / "build/html"), 20)

        self.generate([SUGI, "-Tpdf", "targets.dot", "-o", "targets.pdf"], self.out)
        self.assertLessEqual({"core", "shapes"}, set(self.check_pdf(self.out / "targets.pdf").split()))
