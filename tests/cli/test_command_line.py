"""dot's flags, file names and exit codes, and output that is whole or absent."""

import os
import pty
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUGI = os.path.abspath(os.environ.get("SUGI", ROOT / "build/sugi"))
GRAPH = "digraph G { a -> b }"
only_native = unittest.skipIf(os.environ.get("WEBASSEMBLY"), "npm's command is a script among other files")


def chain(length):
    return "digraph {" + "->".join(f"n{i}" for i in range(length)) + "}"


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.write("a.dot", GRAPH)

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def files(self):
        return sorted(os.listdir(self.folder))

    def sugi(self, *arguments, code=0, program=SUGI, **options):
        options = {"input": "", "env": {}, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([program, *arguments], cwd=self.folder, encoding="utf-8", timeout=60, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done


class Flags(InFolder):
    def test_version_is_one_line_on_stderr_under_any_name(self):
        (self.folder / "dot").symlink_to(SUGI)
        for done in self.sugi("-V"), self.sugi("--version", program="./dot"):
            self.assertRegex(done.stderr, r"\Adot - graphviz version 2\.43\.0 \(sugi \d+\.\d+\.\d+\)\n\Z")
            self.assertEqual(done.stdout, "")
        self.assertRegex(self.sugi("--version").stdout, r"\Asugi \d+\.\d+\.\d+\n\Z")

    def test_every_flag_of_the_help_is_in_the_manuals_and_completions(self):
        flags = set(re.findall(r"^  (?:-., )?(--[a-z-]+|-[A-Za-z])", self.sugi("-?").stdout, re.M))
        self.assertIn("--like", flags)
        completions = [ROOT / "packaging/completions" / name for name in ("_sugi", "sugi.fish")]
        for page in ROOT / "docs/command-line.md", ROOT / "packaging/sugi.1", *completions:
            text = re.sub(r"\\-|-s ", "-", page.read_text("utf-8")).replace("-l ", "--")
            self.assertEqual([flag for flag in flags if flag not in text], [], page)

    def test_the_default_is_dot_from_stdin_to_stdout(self):
        self.assertIn('pos="27,18"', self.sugi(input=GRAPH).stdout)

    def test_values_are_attached_or_separate_and_files_come_anywhere(self):
        expected = self.sugi("-Tsvg", "a.dot").stdout
        self.assertIn("<svg ", expected)
        self.write("-b.dot", GRAPH)
        for line in "a.dot -T svg", "-Kdot -n1 -q -s72 -x -Tsvg:cairo a.dot", "-Tsvg -- -b.dot", "-Tsvg -":
            self.assertEqual(self.sugi(*line.split(), input=GRAPH).stdout, expected, line)

    def test_the_nth_output_takes_the_nth_format(self):
        done = self.sugi("-o", "one", "a.dot", "-Tsvg", "-Tcmapx", "-Tplain", "-otwo")
        self.assertEqual(
            [self.read("one")[:5], self.read("two")[:4], done.stdout[:5]], ["<?xml", "<map", "graph"]
        )

    def test_automatic_names(self):
        self.write("m.dot", GRAPH * 2)
        self.sugi("-O", "-Tsvg:svg:core", "-Tcmapx", "m.dot")
        self.sugi("-O", "-Tsvg", input=GRAPH)
        expected = "m.dot m.dot.2.cmapx m.dot.2.core.svg.svg m.dot.cmapx m.dot.core.svg.svg noname.gv.svg"
        self.assertEqual(self.files()[1:], expected.split())

    def test_a_named_output_takes_the_first_graph_and_stdout_the_rest(self):
        done = self.sugi("-Tcanon", "-o", "out", input="graph one {} graph two {}")
        self.assertEqual([self.read("out")[:9], done.stdout[:9]], ["graph one", "graph two"])

    def test_empty_input_gives_nothing(self):
        done = self.sugi("-Tsvg", input=" /* */ ")
        self.assertEqual([done.stdout, done.stderr, self.files()], ["", "", ["a.dot"]])
        self.assertEqual(self.sugi("-c").stdout, "")

    def test_attribute_flags_override_the_top_level_alone(self):
        graph = "digraph { rankdir=TB node [shape=box] a -> b b [shape=egg] }"
        lines = self.sugi("-Tplain", "-Grankdir=LR", "-N", "shape=circle", "-Ecolor=red", input=graph).stdout
        a, b, edge = (line.split() for line in lines.splitlines()[1:4])
        self.assertEqual([a[3], a[8], b[8], edge[-1]], [b[3], "circle", "egg", "red"])
        canon = self.sugi("-Tcanon", "-Gcompound", "--effort=2", "a.dot").stdout
        self.assertRegex(canon, r"compound=true,\s+effort=2")

    def test_sugi_flags_come_before_the_command_line(self):
        flags = {"SUGI_FLAGS": "-Glabel='two words' -Ncolor=red"}
        canon = self.sugi("-Tcanon", "-Ncolor=blue", "a.dot", env=flags).stdout
        self.assertIn('label="two words"', canon)
        self.assertIn("color=blue", canon)

    def test_other_engines_are_refused_unless_layers_are_asked_for(self):
        self.write("n.dot", "graph { layout=neato; a -- b }")
        for arguments in ["-Kneato", "a.dot"], ["-Kdot", "n.dot"]:
            self.assertRegex(self.sugi(*arguments, code=1).stderr, "layered layouts only; --layered")
            self.assertIn("pos=", self.sugi("--layered", *arguments).stdout)

    def test_bad_flags_say_what_is_wrong(self):
        for line, message in [
            ("-Z", "option -Z unrecognized"),
            ("--fonts", "option --fonts unrecognized"),
            ("-o", "missing argument for -o"),
            ("-jx", '-j takes a whole number of 0 or more, not "x"'),
            ("-Ttiff", 'Format: "tiff" not recognized. Use one of: '),
            ("--limit=node=1", 'there is no limit "node". Use one of: inputBytes nodes'),
            ("--limit nodes=1", "more than 1 nodes (limit: nodes)"),
            ("--font a.dot", "a.dot"),
            ("--like none.json", "can't open none.json"),
            ("--like a.dot", "it has no layout"),
        ]:
            done = self.sugi("a.dot", *line.split(), code=1)
            self.assertIn(message, done.stderr)
            self.assertEqual([done.stderr[:7], done.stdout], ["Error: ", ""])

    def test_warnings_leave_the_exit_code_and_can_be_silenced(self):
        graph = "digraph { a [shape=blob] }"
        self.assertRegex(self.sugi(input=graph).stderr, r"\AWarning: <stdin>:1:20: .*blob.*\n\Z")
        self.assertEqual(self.sugi("-q", input=graph).stderr, "")

    def test_verbose_prints_the_phases(self):
        self.assertRegex(self.sugi("-v", "a.dot").stderr, r"a.dot: read [\d.]+ ms, parse .* write .*; total ")

    def test_an_earlier_drawing_may_be_the_output_too(self):
        self.sugi("-Tjson", "-o", "g.json", input="digraph { r -> {b a} }")
        self.sugi("-Tjson", "-o", "g.json", "--like", "g.json", input="digraph { r -> {a b} }")
        places = dict(re.findall(r'"name": "(\w)",.*?"pos": "([\d.]+),', self.read("g.json"), re.S))
        self.assertLess(float(places["b"]), float(places["a"]))

    def test_a_bad_earlier_drawing_is_named_in_its_own_error(self):
        self.write("old.json", '{\n "name": oops')
        self.assertRegex(
            self.sugi("a.dot", "--like", "old.json", code=1).stderr,
            r'\AError: old.json:2:10: the earlier drawing cannot be used: .*\n +"name": oops\n +\^\n\Z',
        )

    def test_an_empty_renderer_lists_them_without_reading(self):
        never_ends, writer = os.pipe()
        self.addCleanup(os.close, never_ends)
        self.addCleanup(os.close, writer)
        for format in "png", "svg", "pdf", "plain":
            said = self.sugi(f"-T{format}:", code=1, input=None, stdin=never_ends).stderr
            self.assertIn(f'Format: "{format}:" not recognized. Use one of: {format}:', said)
            self.assertEqual(f"{format}:cairo" in said, format != "plain")
            for listed in said.split("of: ")[1].split():
                self.sugi(f"-T{listed}", "a.dot", "-o", "out")

    def test_flags_may_be_joined(self):
        graph = "digraph { a [shape=blob] a -> b }"
        done = self.sugi("-qvyTplain", input=graph)
        self.assertEqual(done.stdout, self.sugi("-y", "-Tplain", input=graph).stdout)
        self.assertRegex(done.stderr, r"\A<stdin>: read .*\n\Z")
        self.write("-qv", GRAPH)
        self.assertIn("digraph G", self.sugi("--", "-qv").stdout)
        self.assertIn("option -version unrecognized", self.sugi("-version", code=1).stderr)

    def test_libraries_and_plug_ins_are_explained(self):
        done = self.sugi("-l", "shapes.ps", "-lmore.ps", "-Tps", "a.dot")
        self.assertEqual(done.stdout, self.sugi("-Tps", "a.dot").stdout)
        self.assertRegex(done.stderr, r"\AWarning: -l is ignored.*\n\Z")
        self.assertIn("plug-ins, and sugi has none", self.sugi("-P", code=1).stderr)

    def test_the_name_of_an_attribute_macro_is_ignored_with_a_warning(self):
        done = self.sugi("-Tcanon", input='digraph { node big = [width=2] edge "e" = [weight=2] a -> b }')
        plain = self.sugi("-Tcanon", input="digraph { node [width=2] edge [weight=2] a -> b }")
        self.assertEqual(done.stdout, plain.stdout)
        self.assertRegex(done.stderr, r'\AWarning: <stdin>:1:16: .*"big".*\nWarning: <stdin>:1:38: .*"e"')
        self.assertIn("near 'big': expected '['", self.sugi(input="graph { node big [] }", code=1).stderr)


class Names(InFolder):
    REPLACED = ["acyclic", "dot", "nop", "tred", "unflatten"]

    def check_folders(self, program, **options):
        """Returns both."""
        folders = []
        for flag, more in ("--dot-path", []), ("--dot-path=all", ["gvpr", "neato"]):
            folders.append(Path(self.sugi(flag, program=program, **options).stdout.strip()))
            self.assertEqual(sorted(os.listdir(folders[-1])), sorted(self.REPLACED + more))
            self.assertTrue(all(link.samefile(program) for link in folders[-1].iterdir()))
        return folders

    @only_native
    def test_dot_path_holds_only_what_is_replaced_unless_all_is_asked_for(self):
        self.assertEqual([folder.name for folder in self.check_folders(SUGI)], ["sugi", "sugi-all"])
        self.assertIn('not "some"', self.sugi("--dot-path=some", code=1).stderr)

    @only_native
    def test_a_bare_program_makes_its_links_in_the_cache(self):
        one, two = (shutil.copy(SUGI, self.folder / name) for name in ("one", "two"))
        # Not theirs, although it lies where theirs would.
        shutil.copytree(self.check_folders(SUGI)[0], self.folder / "libexec/sugi", symlinks=True)
        home = {"HOME": str(self.folder / "my home")}
        first = self.check_folders(one, env=home)
        self.assertTrue(first[0].is_relative_to(self.folder.resolve() / "my home"), first)
        self.assertTrue(set(first).isdisjoint(self.check_folders(two, env=home)))
        (first[0] / "tred").unlink()
        self.assertEqual(self.check_folders(one, env=home), first)
        self.assertIn("<svg ", self.sugi("-Tsvg", "a.dot", program=first[0] / "dot").stdout)
        elsewhere = self.check_folders(one, env=home | {"XDG_CACHE_HOME": str(self.folder / "cache")})
        self.assertEqual(elsewhere[0].parent, self.folder.resolve() / "cache/sugi")

    @only_native
    def test_links_that_cannot_be_made_are_an_error(self):
        bare = shutil.copy(SUGI, self.folder / "bare")
        self.assertIn("set HOME or XDG_CACHE_HOME", self.sugi("--dot-path", program=bare, code=1).stderr)
        done = self.sugi("--dot-path", program=bare, env={"HOME": str(self.folder / "a.dot")}, code=1)
        self.assertRegex(done.stderr, "can't make the link .*a.dot/.cache/sugi/.*: Not a directory")
        self.assertEqual(done.stdout, "")

    def test_under_another_of_graphvizs_names_it_says_what_it_is_not(self):
        for name, message in [
            ("gvpr", "not Graphviz's gvpr"),
            ("ccomps", "not Graphviz's ccomps"),
            ("GVPACK.EXE", "not Graphviz's gvpack"),
            ("neato", '"neato" was asked for, but sugi draws layered layouts only'),
        ]:
            (self.folder / name).symlink_to(SUGI)
            done = self.sugi("a.dot", program=f"./{name}", code=1)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "")
            self.assertIn(" version 2.43.0 (sugi ", self.sugi("-V", program=f"./{name}").stderr)


class Batches(InFolder):
    def test_one_bad_file_does_not_stop_the_rest(self):
        self.write("bad.dot", "digraph { a -> }")
        done = self.sugi("-Tsvg", "-O", "bad.dot", "missing.dot", "a.dot", code=1)
        self.assertRegex(
            done.stderr, r"(?s)\AError: bad.dot:1:16: syntax error in line 1 near '}'.*can't open missing.dot"
        )
        self.assertEqual(self.files(), ["a.dot", "a.dot.svg", "bad.dot"])

    def test_exit_code_is_two_if_nothing_could_be_read(self):
        self.sugi("missing.dot", ".", code=2)

    def test_endless_input_is_refused_and_a_pipe_is_no_image(self):
        self.assertIn(
            "(limit: inputBytes)", self.sugi("--limit", "inputBytes=99999", "/dev/zero", code=1).stderr
        )
        os.mkfifo(self.folder / "pipe.png")
        self.assertIn("pipe.png", self.sugi(input='digraph { a [image="pipe.png"] }').stderr)

    def test_threads_and_order_change_no_byte(self):
        names = [f"{size}.dot" for size in (300, 2, 50, 3, 4, 120, 5, 6)]
        for name in names:
            self.write(name, chain(int(name[:-4]))[:-1] + f' n0 [color="no{name}"] }}')
        alone = [self.sugi("-Tsvg", name) for name in names]
        together = self.sugi("-Tsvg", "-j8", *names)
        self.assertEqual(together.stdout, "".join(done.stdout for done in alone))
        self.assertEqual(together.stderr, "".join(done.stderr for done in alone))
        self.sugi("-Tcmapx", "-Tsvg", "-O", "-j3", *reversed(names))
        self.assertEqual([self.read(name + ".svg") for name in names], [done.stdout for done in alone])

    def test_one_large_graph_gives_the_same_bytes_on_any_number_of_threads(self):
        edges = " ".join(f"{node // 3} -> {node} {node // 4} -> {node}" for node in range(1, 6000))
        for style in ["", '5000 [style=filled, fillcolor="red:blue"]']:
            self.write("large.dot", f"digraph {{ effort=0.1 {edges} {style} }}")
            alone, shared = (self.sugi("-Tsvg", jobs, "large.dot").stdout for jobs in ["-j1", "-j4"])
            self.assertEqual(alone.count('class="edge"'), 2 * 5999)
            self.assertTrue(alone == shared)

    def test_a_terminal_shows_progress_and_is_left_clean(self):
        os.mkfifo(self.folder / "slow.dot")
        ours, theirs = pty.openpty()
        # The writer would wait for ever if sugi died before opening the pipe, so it is a process to kill.
        slowly = ["sh", "-c", f"exec >slow.dot; sleep 0.15; echo '{GRAPH}'"]
        with subprocess.Popen(slowly, cwd=self.folder) as writer:
            done = subprocess.run([SUGI, "-O", "-j1", "slow.dot", "a.dot"], cwd=self.folder, stderr=theirs)
            writer.kill()
        self.assertEqual(done.returncode, 0)
        os.close(theirs)
        shown = b""
        while not shown.endswith(b" \r"):
            shown += os.read(ours, 999)
        os.close(ours)
        self.assertRegex(shown, rb"\A\rsugi: 1/2 files.*\r +\r\Z")


class Writing(InFolder):
    def test_a_failed_graph_keeps_the_earlier_file(self):
        self.write("out", "earlier")
        self.sugi("-o", "out", input="digraph {", code=1)
        self.assertEqual(self.read("out"), "earlier")

    def test_lack_of_room_keeps_the_earlier_file_and_leaves_no_other(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.write("plain", "earlier")
        self.write("linked", "earlier")
        os.link(self.folder / "linked", self.folder / "twin")
        for name in "plain", "linked", "new":
            done = self.sugi("-Tsvg", "a.dot", "-o", name, preexec_fn=little_room, code=1)
            self.assertIn(f"can't write {name}", done.stderr)
        self.assertEqual(self.files(), ["a.dot", "linked", "plain", "twin"])
        self.assertEqual([self.read("plain"), self.read("linked")], ["earlier", "earlier"])

    def test_a_long_output_is_written_whole_or_not_at_all(self):
        def room_for_one_part():
            resource.setrlimit(resource.RLIMIT_FSIZE, (9 << 20, 9 << 20))

        self.write("long.dot", "digraph { edge [tooltip=" + "x" * 9000 + "]" + " a->b" * 1200 + "}")
        expected = self.sugi("-Tsvg", "long.dot").stdout
        self.assertEqual([expected.count("x" * 9000), expected[-7:]], [1200, "</svg>\n"])
        self.write("linked", "earlier")
        os.link(self.folder / "linked", self.folder / "twin")
        for name in "new", "linked":
            self.sugi("-Tsvg", "long.dot", "-o", name)
            self.assertTrue(self.read(name) == expected)
            done = self.sugi("-Tjson0", "long.dot", "-o", name, preexec_fn=room_for_one_part, code=1)
            self.assertIn(f"can't write {name}", done.stderr)
            self.assertTrue(self.read(name) == expected)
        self.assertEqual(self.files(), ["a.dot", "linked", "long.dot", "new", "twin"])

    def test_unwritable_outputs_fail(self):
        for path in "no/such/folder", ".", "/dev/full":
            self.assertIn(f"can't write {path}: ", self.sugi("a.dot", "-o", path, code=1).stderr)

    def test_links_and_modes_survive(self):
        expected = self.sugi("a.dot").stdout
        self.write("real", "earlier" * 999)
        self.write("hard", "earlier" * 999)
        (self.folder / "real").chmod(0o640)
        (self.folder / "soft").symlink_to("real")
        (self.folder / "dangling").symlink_to("made")
        os.link(self.folder / "hard", self.folder / "twin")
        self.sugi("a.dot", "-osoft", "-odangling", "-ohard")
        self.assertEqual([self.read(name) for name in ("real", "made", "twin")], [expected] * 3)
        self.assertTrue((self.folder / "soft").is_symlink())
        self.assertEqual((self.folder / "real").stat().st_mode & 0o777, 0o640)

    def test_dev_stdout_appends_to_a_redirected_file(self):
        self.write("log", "before\n")
        with open(self.folder / "log", "a") as log:
            self.sugi("a.dot", "-o", "/dev/stdout", stdout=log)
        self.assertEqual(self.read("log"), "before\n" + self.sugi("a.dot").stdout)

    def test_a_closed_pipe_ends_the_run_after_the_file_is_whole(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.sugi("-Tsvg", "-oout", "-Tplain", "a.dot", stdout=writer, code=-signal.SIGPIPE)
        os.close(writer)
        self.assertEqual([self.files(), self.read("out")[-7:]], [["a.dot", "out"], "</svg>\n"])

    def test_an_interrupt_leaves_only_whole_files(self):
        expected = self.sugi("-Tsvg", "a.dot").stdout
        os.mkfifo(self.folder / "never.dot")  # so that the run cannot end by itself
        for attempt in range(10):
            output = self.folder / "a.dot.svg"
            output.unlink(missing_ok=True)
            arguments = [SUGI, "-Tsvg", "-O", "-j4", *["a.dot"] * 2000, "never.dot"]
            with subprocess.Popen(arguments, cwd=self.folder) as running:
                while not output.exists() and running.poll() is None:
                    time.sleep(0.001)
                running.terminate()
            self.assertEqual(running.returncode, -signal.SIGTERM)
            self.assertEqual(self.files(), ["a.dot", "a.dot.svg", "never.dot"], attempt)
            self.assertEqual(self.read("a.dot.svg"), expected)
