"""`sugi includes` on real folders: its flags, its errors, and the files of its site."""

import json
import os
import re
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

    def test_a_file_in_the_way_stops_it_at_once(self):
        self.write(APP | {"out/index.html": "mine"})
        self.assertIn("out/index.html", self.run_sugi(".", "--site", "out", status=1).stderr)
        self.assertEqual(self.contents("out"), {"index.html": b"mine"})
        self.run_sugi("gone", "--site", "new", status=2)
        self.assertFalse((self.root / "new").exists())
