"""No output replaces an input or another output, holds the wrong graph, or changes who may read a file."""

import os
import struct

from test_command_line import GRAPH, InFolder


def access_list(user):
    """Linux's form of: owner rw, this user rw, group none, mask rw, others none."""
    entries = (1, 6, -1), (2, 6, user), (4, 0, -1), (16, 6, -1), (32, 0, -1)
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


class Inputs(InFolder):
    def test_a_picture_never_replaces_its_source(self):
        (self.folder / "soft").symlink_to("a.dot")
        os.link(self.folder / "a.dot", self.folder / "hard")
        before = self.files()
        for name in "a.dot", "./a.dot", "soft", "hard":
            done = self.sugi("-Tplain", "-ofirst", "-Tsvg", "-o", name, "a.dot", code=1)
            self.assertIn(f"the output {name} would replace the input a.dot", done.stderr)
        with open(self.folder / "a.dot") as source:
            self.assertIn("<stdin>", self.sugi("-Tsvg", "-oa.dot", input=None, stdin=source, code=1).stderr)
        self.assertEqual([self.read("a.dot"), self.files()], [GRAPH, before])

    def test_no_graph_replaces_another_input(self):
        self.write("a.dot.dot", "graph other {}")
        for flag in "-O", "-oa.dot.dot":
            self.assertIn("input a.dot.dot", self.sugi("-Tdot", flag, "a.dot", "a.dot.dot", code=1).stderr)
        self.assertEqual(self.read("a.dot.dot"), "graph other {}")

    def test_a_picture_never_replaces_an_image_that_it_shows(self):
        icon = '<svg width="9" height="9"/>'
        self.write("icon.svg", icon)
        done = self.sugi("-oicon.svg", input='digraph { a [image="icon.svg"] }', code=1)
        self.assertIn("would replace the input icon.svg", done.stderr)
        self.assertEqual(self.read("icon.svg"), icon)

    def test_dot_replaces_its_source_with_all_graphs_or_not_at_all(self):
        self.write("a.dot", "graph one {} graph two {}")
        expected = self.sugi("-Tcanon", "a.dot").stdout
        self.assertEqual(self.sugi("-Tcanon", "a.dot", "-oa.dot").stdout, "")
        self.assertEqual(self.read("a.dot"), expected)
        self.write("a.dot", "graph one {} graph two {")
        self.sugi("a.dot", "-oa.dot", code=1)
        self.assertEqual(self.read("a.dot"), "graph one {} graph two {")


class Outputs(InFolder):
    def test_two_outputs_with_one_name_are_refused(self):
        (self.folder / "dangling").symlink_to("out")
        for name in "out", "./out", "dangling":
            done = self.sugi("-Tsvg", "-oout", "-Tplain", "-o", name, "a.dot", code=1)
            self.assertIn(f"two outputs would be written to {name}", done.stderr)
        self.assertEqual(self.files(), ["a.dot", "dangling"])
        self.sugi("-Tsvg", "-o/dev/null", "-Tplain", "-o/dev/null", "a.dot")

    def test_an_automatic_name_belongs_to_the_first_graph_of_its_input(self):
        self.write("x", "graph one {} graph two {}")
        self.write("x.2", "graph three {}")
        for line in "-j1 x x.2", "-j1 x.2 x", "-j2 x x.2":
            done = self.sugi("-O", "-Tcanon", *line.split(), code=1)
            self.assertIn("two outputs would be written to x.2.canon", done.stderr)
            self.assertIn("three", self.read("x.2.canon"))
            (self.folder / "x.2.canon").unlink()

    def test_no_output_gets_the_graph_of_another_input(self):
        self.write("b.dot", "digraph {")
        done = self.sugi("-Tsvg", "a.dot", "-oa.svg", "b.dot", "-ob.svg", code=1)
        self.assertIn("b.svg would not get that of b.dot; use -O", done.stderr)
        self.sugi("-Tsvg", "b.dot", "-ob.svg", "a.dot", code=1)
        self.assertEqual(self.files(), ["a.dot", "b.dot"])

    def test_without_a_format_the_extension_gives_it(self):
        starts = {"g.png": b"\x89PNG", "g.SVG": b"<?xm", "g.txt": b"digr", "png": b"digr", "g.gv": b"digr"}
        self.sugi("a.dot", *(f"-o{name}" for name in starts))
        self.assertEqual({name: (self.folder / name).read_bytes()[:4] for name in starts}, starts)
        self.sugi("a.dot", "-Tplain", "-og.png")
        self.assertEqual(self.read("g.png")[:6], "graph ")

    def test_no_graph_for_a_file_is_an_error(self):
        self.write("old.svg", "earlier")
        self.write("empty", "// nothing\n")
        self.assertIn("empty holds no graph, so old.svg", self.sugi("empty", "-oold.svg", code=1).stderr)
        self.assertIn("so empty.svg is not", self.sugi("-O", "-Tsvg", "empty", "a.dot", code=1).stderr)
        self.assertEqual([self.read("old.svg"), self.read("a.dot.svg")[:5]], ["earlier", "<?xml"])
        self.assertEqual(self.sugi("empty", "-o/dev/stdout").stderr, "")


class Permissions(InFolder):
    def replaced(self, path):
        def permissions():
            status = path.stat()
            attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
            return status.st_uid, status.st_gid, status.st_mode, attributes

        before = permissions()
        self.sugi("a.dot", "-o", path)
        self.assertIn("pos=", path.read_text())
        self.assertEqual(permissions(), before)

    def test_the_access_list_attributes_and_owner_stay(self):
        self.write("out", "earlier")
        path = self.folder / "out"
        os.setxattr(path, "system.posix_acl_access", access_list(4321))
        os.setxattr(path, "user.origin", b"test")
        if os.geteuid() == 0:
            os.chown(path, 1234, 5678)
        self.replaced(path)

    def test_the_folders_default_list_is_not_added(self):
        self.write("out", "earlier")
        os.setxattr(self.folder, "system.posix_acl_default", access_list(4321))
        self.replaced(self.folder / "out")
