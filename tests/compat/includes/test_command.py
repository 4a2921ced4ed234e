"""`sugi includes` on real folders: its flags, its errors, and the files of its site."""

import contextlib
import json
import os
import re
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

from trees import TreeTest

SVG = "{http://www.w3.org/2000/svg}"

APP = {
    "src/main.cpp": ["app/net.h", "util.h", "<vector>"],
    "src/util.h": ["app/base.h"],
    "include/app/net.h": ["base.h", "<string>"],
    "include/app/base.h": ["<string>"],
    "test/net_test.cpp": ["app/net.h"],
}


class Pictures(TreeTest):
    def test_the_picture_is_that_of_doxygen_with_dot(self):
        """Sizes and colours are those of Arm NN's published graph for a header with these includes."""
        self.write(
            {
                "src/armnn/BackendSettings.hpp": [
                    "DeviceSpec.hpp",
                    "<armnn/BackendId.hpp>",
                    "<armnn/utility/PolymorphicDowncast.hpp>",
                    "<vector>",
                ],
                "src/armnn/DeviceSpec.hpp": ["<armnn/Types.hpp>", "<set>", "<vector>"],
                "include/armnn/Types.hpp": "<array> <functional> <stdint.h> <chrono> BackendId.hpp "
                "Exceptions.hpp Deprecated.hpp".split(),
                "include/armnn/BackendId.hpp": "<memory> <ostream> <set> <string> <unordered_set> "
                "<vector>".split(),
                "include/armnn/Exceptions.hpp": ["<sstream>", "<stdexcept>", "<string>"],
                "include/armnn/Deprecated.hpp": [],
                "include/armnn/utility/PolymorphicDowncast.hpp": "Assert.hpp <armnn/Exceptions.hpp> "
                "<memory> <type_traits>".split(),
                "include/armnn/utility/Assert.hpp": ["<cassert>"],
            }
        )
        project = {"DeviceSpec.hpp": 95, "BackendId.hpp": 88, "armnn/Types.hpp": 100, "Assert.hpp": 68}
        project |= {"Exceptions.hpp": 91, "Deprecated.hpp": 94}
        system = {"vector": 47, "set": 32, "array": 42, "functional": 65, "stdint.h": 53, "chrono": 50}
        system |= {"memory": 58, "ostream": 57, "string": 44, "unordered_set": 86, "sstream": 56}
        system |= {"stdexcept": 65, "type_traits": 69, "cassert": 52}
        expected = {name: (width, 19, "white", "black", True) for name, width in project.items()}
        expected |= {name: (width, 19, "white", "#bfbfbf", False) for name, width in system.items()}
        expected["src/armnn/BackendSettings.hpp"] = (170, 19, "#bfbfbf", "black", False)
        expected["armnn/utility/Polymorphic|Downcast.hpp"] = (143, 30, "white", "black", True)

        svg = ElementTree.fromstring(self.run_sugi("src/armnn/BackendSettings.hpp", "-I", "include").stdout)
        drawn = {}
        for node in svg.iterfind(".//*[@class='node']"):
            box = node.find(f".//{SVG}polygon")
            xs, ys = zip(*(map(float, point.split(",")) for point in box.get("points").split()))
            size = round(max(xs) - min(xs), 1), round(max(ys) - min(ys), 1)
            linked = any(name.endswith("href") for each in node.iter() for name in each.attrib)
            label = "|".join(text.text for text in node.iter(f"{SVG}text"))
            drawn[label] = (*size, box.get("fill"), box.get("stroke"), linked)
        self.assertEqual(drawn, expected)
        strokes = [path.get("stroke") for path in svg.iterfind(f".//*[@class='edge']/{SVG}path")]
        self.assertEqual(strokes, ["midnightblue"] * 28)

    def test_formats_and_links(self):
        self.write(APP)
        self.run_sugi("src/main.cpp", "-Tpng", "-oa.png", "-Tcmapx", "-oa.map", "--url", "${doxygen}.html")
        self.assertEqual((self.root / "a.png").read_bytes()[:4], b"\x89PNG")
        links = re.findall('href="([^"]*)"', (self.root / "a.map").read_text())
        self.assertEqual(sorted(links), ["$base_8h.html", "$net_8h.html", "$util_8h.html"])
        self.run_sugi("src/main.cpp", "-o", "a.pdf")
        self.assertEqual((self.root / "a.pdf").read_bytes()[:4], b"%PDF")
        self.assertNotIn("href", self.run_sugi("src/main.cpp", "--url", "").stdout)
        self.assertIn('stroke="teal"', self.run_sugi("src/main.cpp", "-Ecolor=teal").stdout)

    def test_default_links_lead_from_each_output_to_the_file(self):
        self.write(
            {"app/m.c": ["a b.h", "<lib/x.h>"], "app/a b.h": [], "far/lib/x.h": [], "out/deep/.keep": ""}
        )
        flags = ["app/m.c", "--root", "app", "-I", self.root / "far"]
        self.run_sugi(*flags, "-o", "out/deep/g.svg", "-o", "app/g.map")
        texts = {name: (self.root / name).read_text() for name in ("out/deep/g.svg", "app/g.map")}
        texts["stdout"] = self.run_sugi(*flags).stdout
        for name, text in texts.items():
            links = [unquote(link) for link in re.findall('href="([^"]*)"', text)]
            targets = {((self.root / name).parent / link).resolve() for link in links}
            self.assertEqual(targets, {self.root / "app/a b.h", self.root / "far/lib/x.h"}, name)
            self.assertNotIn(self.root.name, text)

    def test_undecided_and_repeated_includes_are_marked(self):
        self.write({"m.c": "#ifdef __linux__\n#include <a>\n#endif\n#include <b>\n#include <b>\n"})
        edges = json.loads(self.run_sugi("m.c", "-Tdot_json").stdout)["edges"]
        self.assertEqual(
            [(edge.get("style"), edge.get("label") or None, edge["tooltip"]) for edge in edges],
            [("dashed", None, "undecided: defined(__linux__)"), (None, " ×2", "again on line 5")],
        )

    def test_odd_names_stay_text(self):
        name = "a&amp;<b>{c|d} \\N'.h"
        self.write({"m.c": [name], name: []})
        svg = ElementTree.fromstring(self.run_sugi("m.c").stdout)
        self.assertEqual("".join(text.text for text in svg.iter(f"{SVG}text")), "m.c" + name)


class Questions(TreeTest):
    def setUp(self):
        super().setUp()
        self.write(APP)

    def test_included_by(self):
        users = "include/app/net.h>src/main.cpp include/app/net.h>test/net_test.cpp"
        self.assertEqual(self.edges("--included-by", "include/app/net.h"), users)
        self.assertEqual(self.edges("net.h", "--included-by"), users)
        self.assertEqual(self.edges("--included-by", "net.h", "src"), users.split()[0])
        self.assertEqual(self.edges("--included-by", "net.h", "--exclude", "test"), users.split()[0])
        self.assertEqual(self.edges("--included-by", "vector"), "<vector>>src/main.cpp")

    def test_cutting_short_leaves_a_red_border(self):
        for limit in ("--depth=1", "--max-nodes=4"):
            nodes, _ = self.graph("src/main.cpp", limit)
            colours = {name: node["color"] for name, node in nodes.items()}
            expected = {"src/main.cpp": "black", "include/app/net.h": "red", "src/util.h": "red"}
            self.assertEqual(colours, expected | {"<vector>": "grey75"})

    def test_why_reduce_and_folders(self):
        path = "src/main.cpp>src/util.h"
        self.assertEqual(self.edges("src/main.cpp", "--why", "util.h"), path)
        self.assertEqual(self.edges("src/main.cpp", "--why", "./util.h"), path)
        self.assertIn("nothing.h", self.run_sugi("src/main.cpp", "--why", "nothing.h", status=1).stderr)
        reduced = self.edges("include/app/net.h", "--reduce")
        self.assertEqual(reduced, "include/app/base.h><string> include/app/net.h>include/app/base.h")
        self.assertEqual(self.edges(".", "--folders", "1", "--no-system"), "src>include test>include")

    def test_group(self):
        objects, _ = self.graph("src/main.cpp", "--group")
        names = list(objects)
        clusters = {
            each["label"]: {names[i] for i in each["nodes"]} for each in objects.values() if "nodes" in each
        }
        headers = {"include/app/net.h", "include/app/base.h"}
        self.assertEqual(clusters, {"src": {"src/main.cpp", "src/util.h"}, "include/app": headers})

    def test_cycles(self):
        self.assertEqual(self.run_sugi(".", "--cycles").stdout, "")
        self.write({"include/app/base.h": "\n#include <app/net.h>\n"})
        self.assertEqual(
            self.run_sugi(".", "--cycles", status=1).stdout,
            "Cycle: include/app/base.h -> include/app/net.h -> include/app/base.h\n"
            "  include/app/base.h:2: includes app/net.h\n  include/app/net.h:1: includes base.h\n",
        )
        nodes, _ = self.graph("src/main.cpp", "--cycles", status=1)
        self.assertEqual([name for name in nodes if nodes[name]["fillcolor"] == "moccasin"], list(APP)[2:4])

    def test_a_cycle_in_an_undecided_branch_counts(self):
        self.write({"src/util.h": '#ifdef __linux__\n#include "util.h"\n#endif\n'})
        self.assertEqual(
            self.run_sugi(".", "--cycles", status=1).stdout,
            "Cycle: src/util.h -> src/util.h\n"
            "  src/util.h:2: includes util.h (undecided: defined(__linux__))\n",
        )
        self.run_sugi(".", "--cycles", "-U__linux__")

    def test_every_include_on_a_cycle_is_listed(self):
        for size, cycles, is_cut in ((3, 3, False), (20, 100, True)):
            names = [f"{i}.h" for i in range(size)]
            self.write(
                {
                    f"k{size}/{a}": "#pragma once\n" + "".join(f'#include "{b}"\n' for b in names if b != a)
                    for a in names
                }
            )
            text = self.run_sugi(f"k{size}", "--cycles", "--site", f"site{size}", status=1).stdout
            self.assertEqual(text.count("Cycle: "), cycles)
            self.assertEqual(len(set(re.findall("^  .*", text, re.M))), size * (size - 1))
            self.assertEqual("cut short" in text, is_cut)
            self.assertEqual("cut short" in (self.root / f"site{size}/index.html").read_text(), is_cut)


class Files(TreeTest):
    def test_links_lead_to_one_node(self):
        self.write({"m.c": ["lib/a.h", "soft.h", "hard.h", "alias/a.h", "alias/../lib/a.h"], "lib/a.h": []})
        (self.root / "soft.h").symlink_to("lib/a.h")
        os.link(self.root / "lib/a.h", self.root / "hard.h")
        (self.root / "alias").symlink_to("lib")
        (self.root / "lib/loop").symlink_to("..")
        (self.root / "dangling.h").symlink_to("nowhere")
        self.assertEqual(self.edges("m.c"), "m.c>lib/a.h")
        self.assertEqual(len(self.graph(".")[0]), 2)

    def test_a_linked_folder_gives_an_ending(self):
        self.write({"app/m.c": ["<mylib/a.h>"], "src/a.h": [], "include/.keep": ""})
        (self.root / "include/mylib").symlink_to("../src")
        self.assertEqual(self.edges("app/m.c"), "app/m.c>src/a.h")

    def test_the_root_is_the_checkout(self):
        self.write(APP | {".git/HEAD": ""})
        self.assertIn("src/util.h>include/app/base.h", self.edges("util.h", cwd=self.root / "src"))
        self.assertEqual(self.edges("src/util.h", "--root", "src"), "util.h><app/base.h>")

    def test_without_a_checkout_the_root_is_where_the_project_is_declared(self):
        self.write(
            {"p/CMakeLists.txt": "project(p)", "p/a/CMakeLists.txt": "", "p/a/m.c": ["b.h"], "p/b/b.h": []}
        )
        for folder in (self.root, self.root / "p/a", "/"):
            self.assertEqual(self.edges(self.root / "p/a/m.c", cwd=folder), "a/m.c>b/b.h")

    def test_macros_from_flags_and_a_pipe(self):
        self.write({"m.c": "#if A == 2\n#include <a>\n#else\n#include <b>\n#endif\n"})
        self.assertEqual(self.edges("m.c", "-DA=2"), "m.c><a>")
        self.assertEqual(self.edges("m.c", "-D", "A=2", "-UA"), "m.c><b>")
        self.assertEqual(self.edges("m.c", "--all-branches"), "m.c><a> m.c><b>")
        self.assertEqual(self.edges("m.c", "-imacros", "/dev/stdin", input="#define A 2\n"), "m.c><a>")

    def test_the_limit_on_steps_can_be_moved(self):
        self.write({"m.c": ["<a>"] * 100})
        self.assertEqual(self.run_sugi("m.c").stderr, "")
        self.assertIn("(limit: steps)", self.run_sugi("m.c", "--limit", "steps=1000", status=2).stderr)
        self.assertIn("(limit: nodes)", self.run_sugi("m.c", "--limit=nodes=1", status=1).stderr)

    def test_no_input_is_replaced(self):
        entry = {"directory": ".", "file": "m.c", "command": "cc @flags -isystem sys"}
        tree = {
            "m.c": ["a.h", "<s.h>"],
            "a.h": ["Bare"],
            "Bare": "int x;",
            "sys/s.h": "int s;",
            "flags": "-DA",
        }
        tree["compile_commands.json"] = json.dumps([entry])
        self.write(tree)
        (self.root / "soft.svg").symlink_to("m.c")
        os.link(self.root / "a.h", self.root / "hard.svg")
        before = {name: (self.root / name).read_bytes() for name in tree}
        for output in [*tree, "soft.svg", "hard.svg", "sys/../m.c"]:
            with self.subTest(output):
                flags = ["-Tpng", "-onew.png", "-Tsvg", "-o", output]
                done = self.run_sugi("m.c", "-p", ".", "--exclude", "a.h", *flags, status=1)
                self.assertIn(f"the output {output} would replace the input", done.stderr)
                self.assertFalse((self.root / "new.png").exists())
        self.assertEqual({name: (self.root / name).read_bytes() for name in tree}, before)

    def test_an_earlier_picture_among_the_sources_is_replaced(self):
        self.write({"m.c": ["<a>"], "picture": "old"})
        self.run_sugi(".", "-o", "picture")
        self.assertIn("<svg", (self.root / "picture").read_text())

    def test_encodings(self):
        self.write({"café.h": []})
        for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252"):
            with self.subTest(encoding):
                (self.root / "m.c").write_text('#include "café.h"\n', encoding)
                self.assertEqual(self.edges("m.c"), "m.c>café.h")
        (self.root / "café.h").rename(self.root / os.fsdecode(b"caf\xe9.h"))
        self.assertEqual(self.edges("m.c"), "m.c>café.h")

    def test_a_header_past_the_limit_on_bytes_is_an_error(self):
        self.write({"m.c": ["a.h"], "a.h": "\n" * 1000})
        done = self.run_sugi("m.c", "--limit", "inputBytes=100", status=2)
        self.assertIn("a.h: more than 100 bytes (limit: inputBytes)", done.stderr)

    def test_a_fifo_is_no_header(self):
        self.write({"m.c": ["pipe.h"]})
        os.mkfifo(self.root / "pipe.h")
        self.assertIn('m.c:1:1: cannot find "pipe.h"', self.run_sugi(".").stderr)

    def test_database(self):
        entry = {"directory": str(self.root / "build"), "file": "../src/main.cpp", "command": "c++ @flags"}
        self.write(APP | {"build/compile_commands.json": json.dumps([entry]), "build/flags": "-I../include"})
        expected = self.edges("src/main.cpp", "-Iinclude")
        self.assertEqual(self.edges("src/main.cpp", "-p", "build/"), expected)
        self.assertEqual(self.edges("-p", "build/compile_commands.json"), expected)

    def test_errors_name_the_cause_and_keep_the_output(self):
        self.write(APP | {"bad/compile_commands.json": '[\n{"file"', "old.svg": "old"})
        for arguments, status, cause in [
            (["gone.cpp"], 2, "gone.cpp"),
            (["src/main.cpp", "-p", "src"], 2, "src/compile_commands.json"),
            (["src/main.cpp", "-p", "bad"], 2, "bad/compile_commands.json:2:8"),
            (["src/main.cpp", "--root", "gone"], 2, "gone"),
            (["src/main.cpp", "-include", "gone.h"], 2, "gone.h"),
            (["bad"], 2, "no C or C++"),
            (["src/main.cpp", "--depth", "x"], 1, "--depth"),
            (["src/main.cpp", "--nonsense"], 1, "--nonsense"),
            (["src/main.cpp", "--url", "{pth}"], 1, "{pth}"),
            (["src", "--site", "out"], 1, "--site"),
            ([], 1, "file or folder"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.run_sugi(*arguments, "-oold.svg", status=status).stderr)
                self.assertEqual((self.root / "old.svg").read_text(), "old")


class Site(TreeTest):
    def contents(self, folder):
        files = (path for path in (self.root / folder).rglob("*") if path.is_file())
        return {str(path.relative_to(self.root / folder)): path.read_bytes() for path in files}

    def test_threads_change_nothing(self):
        self.write({f"d{i % 5}/{i}.h": [f"{(i * 7 + k) % 60}.h" for k in (1, 2)] for i in range(60)})
        self.run_sugi(".", "--site", "one", "-j1", "--depth=2")
        self.run_sugi(".", "--site", "many", "-j8", "--depth=2")
        self.assertEqual(len(self.contents("one")), 64)
        self.assertEqual(self.contents("one"), self.contents("many"))

    def test_only_its_own_files_are_replaced_or_removed(self):
        self.write(APP | {"out/notes.txt": "mine", "out/files/test/mine.html": "mine"})
        self.run_sugi(".", "--site", "out")
        page = self.root / "out/files/test/net_test.cpp.html"
        page.with_name("copy.html").write_bytes(page.read_bytes())
        before = self.contents("out")
        (self.root / "test/net_test.cpp").unlink()
        self.run_sugi(".", "--site", "out")
        self.assertEqual(before.keys() - self.contents("out").keys(), {"files/test/net_test.cpp.html"})
        self.assertNotIn(b"net_test", self.contents("out")["index.html"])
        self.assertEqual(self.contents("out")["notes.txt"], b"mine")

    def test_a_linked_folder_stays_when_its_last_page_goes(self):
        self.write({"app/m.c": ["../lib/a.h"], "lib/a.h": [], "out/notes.txt": "", "big/notes.txt": ""})
        (self.root / "out/outside").symlink_to("../big")
        self.run_sugi("app", "--root", "app", "--site", "out")
        self.assertEqual(len(self.contents("big")), 2)
        self.write({"app/m.c": []})
        self.run_sugi("app", "--root", "app", "--site", "out")
        self.assertEqual(os.listdir(self.root / "out/outside"), ["notes.txt"])

    def text(self, page, section):
        html = (self.root / "out/files" / f"{page}.html").read_text()
        html = re.search(f'(?s)<section id="{section}">.*?</section>', html)[0]
        return " ".join(unescape(re.sub("(?s)<svg.*</svg>|<[^>]*>", "", html)).split())

    def assert_whole(self, count):
        """The index leads to so many pages, every link in them works, and there is no other."""
        out = self.root / "out"
        pages = {path for path in out.rglob("*.html") if path.is_file()}
        reached = set()
        for page in pages:
            for link in re.findall('href="(?!data:)([^"#?]+)', page.read_text()):
                reached.add((page.parent / unquote(link)).resolve())
        self.assertEqual(reached, pages | {out / "site.css"})
        self.assertEqual(len({str(page).lower() for page in pages}), count + 1)

    def test_inactive_includes_are_listed_on_both_pages(self):
        self.write({"m.c": '#if LEVEL > 1\n#include "t.def"\n#endif\n', "t.def": ""})
        self.run_sugi(".", "--site", "out")
        self.assertEqual(
            self.text("m.c", "includes"),
            "Includes 1 inactive 1 inactive include t.def line 2, only if LEVEL > 1",
        )
        self.assertEqual(
            self.text("t.def", "included-by"),
            "Included by 1 inactive 1 inactive includer m.c line 2, only if LEVEL > 1",
        )

    def test_pages_agree_on_what_depends_on_the_includer(self):
        self.write(
            {"m.c": '#define B\n#include "h.h"\n', "h.h": '#ifdef B\n#include "t.h"\n#endif\n', "t.h": ""}
        )
        self.run_sugi(".", "--site", "out")
        self.assertIn("t.h line 2, depends on the includer: defined(B)", self.text("h.h", "includes"))
        self.assertIn("h.h line 2, depends on the includer: defined(B)", self.text("t.h", "included-by"))
        self.assertIn("2 files, 1 directly", self.text("m.c", "includes"))
        self.assertIn("2 files, 1 directly", self.text("t.h", "included-by"))

    def test_a_header_that_includes_itself_or_another_twice(self):
        self.write({"a.h": '#pragma once\n#include "a.h"\n', "m.c": ["a.h", "a.h"]})
        self.run_sugi(".", "--site", "out")
        self.assertEqual(self.text("a.h", "includes"), "Includes itself 1 direct include a.h line 2, itself")
        self.assertIn("a.h line 1, again on line 2", self.text("m.c", "includes"))

    def test_names_that_a_disk_could_not_hold(self):
        names = ["x" * 252 + ".h", "x" * 251 + "y.h", "é" * 126 + ".h", "a.h", "A.h", "a.h.html/b.h"]
        self.write({name: [] for name in names} | {"m.c": [*names, "<../../up.h>", "<" + "s" * 300 + ">"]})
        self.run_sugi(".", "--site", "out")
        self.assert_whole(9)

    def test_a_file_gives_way_to_a_folder_and_back(self):
        self.write({"src/a.h": []})
        self.run_sugi("src", "--root", "src", "--site", "out")
        page = self.root / "out/files/a.h.html"
        (self.root / "src/a.h").unlink()
        self.write({"src/a.h.html/b.h": []})
        self.run_sugi("src", "--root", "src", "--site", "out")
        self.assert_whole(1)
        # Release 0.1.0 named the pages' folder as the source's.
        old = "files/a.h.html/b.h.html"
        self.write({f"out/{old}": f"<!doctype html><!-- Written by sugi includes as {old} -->"})
        self.write({"src/a.h": []})
        self.run_sugi("src", "--root", "src", "--site", "out")
        self.assert_whole(2)
        self.assertTrue(page.is_file())

    def test_a_rename_that_changes_only_case(self):
        self.write({"a.h": []})
        self.run_sugi(".", "--site", "out")
        (self.root / "a.h").rename(self.root / "A.h")
        with contextlib.suppress(FileExistsError):  # as on a disk that ignores case: two names of one file
            os.link(self.root / "out/files/a.h.html", self.root / "out/files/A.h.html")
        self.run_sugi(".", "--site", "out")
        self.assertEqual(os.listdir(self.root / "out/files"), ["A.h.html"])
        self.assert_whole(1)

    def test_no_absolute_path_leaks(self):
        self.write({"app/m.c": ["<lib/x.h>", "../near.h"], "far/lib/x.h": [], "near.h": []})
        self.run_sugi("app", "--root", "app", "-I", self.root / "far", "--site", "out")
        self.assert_whole(3)
        self.assertIn("outside/lib/x.h.html", self.contents("out"))
        self.assertNotIn(self.root.name, str(self.contents("out")))

    def test_a_file_in_the_way_stops_it_at_once(self):
        self.write(APP | {"out/index.html": "mine"})
        self.assertIn("out/index.html", self.run_sugi(".", "--site", "out", status=1).stderr)
        self.assertEqual(self.contents("out"), {"index.html": b"mine"})
        self.run_sugi("gone", "--site", "new", status=2)
        self.assertFalse((self.root / "new").exists())
