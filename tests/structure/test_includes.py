"""Data flows one way through the folders of src/: each may include only what this table allows."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

EVERYWHERE = ("base/", "sugi/")
LAYOUT_TYPES = ("layout/problem.hpp", "layout/result.hpp")
MAY_INCLUDE = {
    "base": EVERYWHERE,
    "model": EVERYWHERE,
    "text": EVERYWHERE,
    "layout": EVERYWHERE,
    "parse": (*EVERYWHERE, "model/"),
    "measure": (*EVERYWHERE, "model/", "parse/label/", "text/", "layout/problem.hpp"),
    "scene": (*EVERYWHERE, "measure/", "model/", "text/", *LAYOUT_TYPES),
    "render": (*EVERYWHERE, "model/", "scene/", "text/"),
    "filters": (*EVERYWHERE, "model/"),
    "api": (*EVERYWHERE, "model/", "parse/", "text/", "measure/", "layout/", "scene/", "render/", "filters/"),
    "includes": EVERYWHERE,
    "cli": (*EVERYWHERE, "includes/", "api/filter.hpp"),
    "wasm": ("sugi/",),
}
# The files and folders of src/layout. Each may include only those before it.
LAYOUT_ORDER = """
    sides problem result context support geometry transform rank bundle fold order layered place labels
    route route/layered route/free route/ortho state check pipeline drivers arrange
""".split()
ONLY_USERS = {"Eigen/": {"layout"}, "stb_truetype.h": {"text"}}


def includes(folder, opening):
    for path in sorted(folder.rglob("*.[ch]*")):
        if path.suffix in (".cpp", ".hpp", ".h") and "node_modules" not in path.parts:
            for name in re.findall(rf'^#\s*include\s*{opening}([^">]+)', path.read_text("utf-8"), re.M):
                yield path.relative_to(ROOT), name


def part_of_layout(path):
    parts = Path(path).with_suffix("").parts[1:]
    return "/".join(parts[:-1]) or parts[0]


class Includes(unittest.TestCase):
    def test_every_folder_is_in_the_table(self):
        folders = {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
        self.assertEqual(folders - set(MAY_INCLUDE), set())

    def test_folders_include_only_what_they_may(self):
        faults = [
            f"{path}: {name}"
            for folder, allowed in MAY_INCLUDE.items()
            for path, name in includes(ROOT / "src" / folder, '"')
            if "/" in name and not name.startswith((folder + "/", *allowed))
        ]
        self.assertEqual(faults, [])

    def test_layout_includes_only_what_comes_earlier(self):
        pairs = {
            (part_of_layout(path.relative_to("src")), part_of_layout(name))
            for path, name in includes(ROOT / "src" / "layout", '"')
            if name.startswith("layout/")
        }
        self.assertEqual({part for pair in pairs for part in pair}, set(LAYOUT_ORDER))
        self.assertEqual(
            [pair for pair in pairs if LAYOUT_ORDER.index(pair[0]) < LAYOUT_ORDER.index(pair[1])], []
        )

    def test_no_router_includes_another(self):
        faults = [
            f"{path}: {name}"
            for path, name in includes(ROOT / "src" / "layout" / "route", '"')
            if name.startswith("layout/route/") and Path("src", name).parent != path.parent
        ]
        self.assertEqual(faults, [])

    def test_libraries_stay_in_their_folder(self):
        faults = [
            f"{path}: {name}"
            for path, name in includes(ROOT / "src", '["<]')
            for library, users in ONLY_USERS.items()
            if library in name and path.parts[1] not in users
        ]
        self.assertEqual(faults, [])

    def test_public_headers_need_only_the_standard_library(self):
        names = {name for _, name in includes(ROOT / "include", '["<]')}
        foreign = {name for name in names if not re.fullmatch(r"sugi/.*|[a-z_]+|std(def|int)\.h", name)}
        self.assertIn("sugi/export.h", names)
        self.assertEqual(foreign, set())
