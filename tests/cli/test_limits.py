"""Small inputs that ask for a lot are refused or clamped, by name, within a gigabyte."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

from test_command_line import SUGI


def names(prefix, count):
    return " ".join(f"{prefix}{i}" for i in range(count))


def table(cell, cells=1, rows=1):
    return "a [label=<<table>" + f"<tr>{f'<td {cell}>x</td>' * cells}</tr>" * rows + "</table>>]"


# The graph's body, the exit code, and what the message says.
GREEDY = [
    ("a -> b [minlen=1000000000]", 0, "minlen"),
    ('a -> b [minlen="1e9" weight="1e99"]', 0, "weight"),
    ('a [width="1e30" height="1e30"] a -> b', 0, "limit: coordinate"),
    ('nodesep="1e30" ranksep="1e300" a -> {b c}', 0, "limit: coordinate"),
    ('a [peripheries="1e6" shape=polygon sides=99999999]', 0, "peripheries"),
    ('a [width=NaN fontsize=inf] a -> b [penwidth="nan"]', 0, "NaN"),
    ('a [fontsize="1e9"] a -> a [arrowsize="1e9" style=dotted]', 0, "fontsize"),
    (table('colspan="65535" rowspan="65535"'), 0, "65535"),
    (table('colspan="1000"', 40, 40), 1, "limit: tableCells"),
    ("{" + names("a", 2000) + "} -> {" + names("b", 2000) + "}", 1, "limit: impliedEdges"),
    ("subgraph s {" + names("a", 2000) + "}" + "x -> subgraph s {}" * 2000, 1, "limit: edges"),
    ("{" * 100_000, 1, "limit: nesting"),
    ('a [shape=record label="' + "{" * 100_000 + '"]', 1, "limit: nesting"),
    ("a [label=<" + "<b>" * 100_000 + ">]", 1, "limit: nesting"),
    ("".join(f"a [x{i}=1]" for i in range(5000)), 1, "limit: attributes"),
    ('node [label="' + "x" * 100_000 + '"]' + names("a", 20_000), 1, "limit: expandedBytes"),
    ('node [label="' + r"x\n" * 1000 + '"]' + names("a", 5000), 1, "limit: marks"),
    ("edge [minlen=1000]" + names("a", 5000).replace(" ", "->"), 1, "limit: marks"),
    ('node [style="' + "x," * 25_000 + '"]' + names("a", 9000), 1, "limit: expandedBytes"),
    ('node [style="' + "x," * 25_000 + '"]' + names("a", 2000), 0, "unknown style"),
    ('edge [label="' + "é" * 25_000 + '"] r -> {' + names("a", 5000) + "}", 1, "limit: expandedBytes"),
    (
        'imagepath="' + "none:" * 25_000 + '"' + "".join(f"a{i} [image={i}]" for i in range(5000)),
        0,
        "limit: inputBytes",
    ),
]


# The start of the graph's body, what is repeated up to 60 MB, its end, and the limit that this passes.
OVERSIZED = [
    ("", "a->", "a", "edges"),
    ("", "a,", "a", "nodes"),
    ("a [", "x=1 ", "]", "attributes"),
    ("a [label=<<table><tr>", "<td/>", "</tr></table>>]", "tableCells"),
    ("a [label=<", "<br/>", ">]", "marks"),
    ('a [shape=record label="', "|", '"]', "tableCells"),
]


def doubling_macros(count):
    return "#define M0 1+\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(count))


# AddressSanitizer and Node reserve far more addresses than they use.
UNCAPPED = os.environ.get("SANITIZED") or os.environ.get("WEBASSEMBLY")


def cap():
    if not UNCAPPED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def draw(body, *flags):
    text = f"digraph {{ {body} }}".encode()
    return subprocess.run([SUGI, *flags], input=text, capture_output=True, preexec_fn=cap, timeout=120)


class Limits(unittest.TestCase):
    def test_greedy_inputs(self):
        for body, code, message in GREEDY:
            with self.subTest(body[:60]):
                done = draw(body, "-Tsvg")
                self.assertIn(message, done.stderr.decode())
                self.assertEqual(done.returncode, code)
                self.assertEqual(done.stdout.endswith(b"</svg>\n"), code == 0)

    def test_oversized_inputs(self):
        for start, unit, end, limit in OVERSIZED:
            with self.subTest(unit):
                done = draw(start + unit * (60_000_000 // len(unit)) + end, "-Tsvg")
                self.assertIn(f"(limit: {limit})", done.stderr.decode())
                self.assertEqual([done.returncode, done.stdout], [1, b""])

    @unittest.skipIf(UNCAPPED, "there is no cap on memory")
    def test_oversized_latin1(self):
        text = b'digraph { charset=latin1 a [label="' + b"\xe9" * 200_000_000 + b'"] }'
        done = subprocess.run([SUGI, "-Tsvg"], input=text, capture_output=True, preexec_fn=cap, timeout=600)
        self.assertIn(b"(limit: expandedBytes)", done.stderr)

    def test_a_macro_that_expands_without_end(self):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "m.c")
            source.write_text(doubling_macros(60) + "#if M60 1\n#endif\n")
            done = subprocess.run(
                [SUGI, "includes", source], capture_output=True, preexec_fn=cap, timeout=120
            )
        self.assertIn("past the limit of 2000000 steps", done.stderr.decode())
        self.assertEqual(done.returncode, 2)

    def test_a_source_of_very_many_directives(self):
        for start, piece in [("", "#if 1\n"), ("", "#include <a>\n"), ("#if ", "1+"), ("#define A ", "\\\n")]:
            with self.subTest(piece), tempfile.TemporaryDirectory() as folder:
                source = Path(folder, "m.c")
                source.write_text(start + piece * (60_000_000 // len(piece)))
                done = subprocess.run(
                    [SUGI, "includes", source], capture_output=True, preexec_fn=cap, timeout=120
                )
                self.assertIn("m.c: its directives take more than 40000000", done.stderr.decode())
                self.assertEqual([done.returncode, done.stdout], [2, b""])

    def test_a_vast_picture_is_scaled_down(self):
        done = draw("dpi=100000 a [width=1000 height=1000]", "-Tpng")
        self.assertIn("limit: pixels", done.stderr.decode())
        self.assertEqual([done.returncode, done.stdout[1:4]], [0, b"PNG"])
