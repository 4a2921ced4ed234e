"""Random quotes, markup and control characters in every field, read back from every format."""

import html
import random
import re
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote as unquote_url

from outputs import SVG, XLINK, draw, draw_bytes, draw_json, draw_svg, groups

ROUNDS = 12
PIECES = [
    *"\"'<>&-(){}[];,=%#/|` \t\x01\x08\x0c\x1b\x7fé木😀",
    *[
        "--",
        "-->",
        "]]>",
        "?>",
        "<!--",
        "</title>",
        "</style>",
        "<script>",
        '"/>',
        '" onload="',
        "  ",
        "\u2028",
    ],
    *["*/", "//", "url(", ") Tj", ") show", "endstream", "%%EOF", "\\\\", "\uffff", "\n", "\r."],
]
FIELDS = """graph sheet cluster tail head port label edge_label href tooltip target id classes colour font
    comment key"""
READERS = {
    "pdf": ["pdftotext", "-raw", "-", "-"],
    "ps": ["sh", "-c", "gs -q -dSAFER -dBATCH -dNOPAUSE -sDEVICE=pdfwrite -o - - | pdftotext -raw - -"],
}
FEATURES = ["-Ghighlight", "-Gtheme=auto", "-Gaccessible"]


def quoted(text):
    return '"' + text.replace('"', '\\"') + '"'


class Sample:
    """One graph. Each field is its own name, some pieces, and "z"."""

    def __init__(self, seed, pieces=PIECES):
        chooser = random.Random(seed)
        for field in FIELDS.split():
            # In these a line break starts a new line of text.
            allowed = [piece for piece in pieces if "label" not in field or piece[0] not in "\n\r"]
            setattr(self, field, f"{field}{''.join(chooser.choices(allowed, k=8))}z")
        self.node_attributes = {
            "label": self.label,
            "URL": self.href,
            "tooltip": self.tooltip,
            "target": self.target,
            "id": self.id,
            "class": self.classes,
            "color": self.colour,
            "fillcolor": self.colour,
            "fontcolor": self.colour,
            "fontname": self.font,
            "comment": self.comment,
            self.key: self.comment,
        }
        listed = ", ".join(f"{quoted(name)}={quoted(value)}" for name, value in self.node_attributes.items())
        self.source = f"""digraph {quoted(self.graph)} {{
            stylesheet={quoted(self.sheet)}; comment={quoted(self.comment)}
            subgraph {quoted(self.cluster)} {{ {quoted(self.tail)} [shape=box, style=filled, {listed}] }}
            {quoted(self.head)} [label=plain]
            {quoted(self.tail)} -> {quoted(self.head)}:{quoted(self.port)} [label={quoted(self.edge_label)}]
        }}"""


class Elsewhere(Sample):
    """The same fields on the graph, a cluster, an edge with all its labels, a record and a table."""

    OWNERS = "graph", "cluster", "edge", "cell"
    LABELS = 8

    def __init__(self, seed, pieces=PIECES):
        # Records and tables drop control characters.
        super().__init__(seed, [piece for piece in pieces if min(piece) >= " " and "\\" not in piece])
        label = quoted(self.label)
        shared = "".join(
            f"{name}={quoted(value)} "
            for name, value in self.node_attributes.items()
            if name not in ("id", "fillcolor", self.key)
        )
        graph, cluster, edge = (f"{shared} id={quoted(owner + self.id)}" for owner in self.OWNERS[:3])
        field = quoted(re.sub(r"([{}|<>])", r"\\\1", self.label))
        cell = " ".join(
            f'{name}="{html.escape(getattr(self, meant))}"'
            for name, meant in dict(href="href", title="tooltip", target="target", port="port").items()
        )
        self.source = f"""digraph {{ {graph}
            subgraph cluster {{ {cluster} a [shape=record, label={field}] }}
            b [shape=plain, label=<<table><tr><td {cell} id="cell{html.escape(self.id)}"><font
                face="{html.escape(self.font)}" color="{html.escape(self.colour)}"
                >{html.escape(self.label)}</font></td></tr></table>>]
            a -> b [{edge} xlabel={label} headlabel={label} taillabel={label}]
        }}"""


def elsewhere(pieces=PIECES):
    return [Elsewhere(seed, pieces) for seed in range(ROUNDS // 2)]


def samples(pieces=PIECES):
    return [Sample(seed, pieces) for seed in range(ROUNDS)]


def as_xml(text):
    """What XML has for the characters that it cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", lambda m: chr(0x2400 + ord(m[0])), text).replace(
        "\uffff", "\ufffd"
    )


def loosely(text):
    """Without what an escape or a run of spaces may change."""
    return re.sub(r"[\s\\]", "", as_xml(text))


def dot_strings(text):
    """The quoted strings of DOT, and the rest, by the grammar's rules."""
    pattern = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
    unquote = re.compile(r"\\.", re.DOTALL)
    strings = [unquote.sub(lambda m: '"' if m[0] == '\\"' else m[0], body) for body in pattern.findall(text)]
    return strings, pattern.sub("", text)


class TextStaysText(unittest.TestCase):
    def assertReads(self, read, meant):
        self.assertEqual(loosely(read), loosely(meant))

    def check_svg(self, sample, *flags):
        svg = draw_svg(sample.source, *flags)
        tags = {"svg", "g", "title", "desc", "style", "a", "polygon", "polyline", "ellipse", "path", "text"}
        self.assertLessEqual({element.tag.removeprefix(SVG) for element in svg.iter()}, tags)
        self.assertFalse([name for element in svg.iter() for name in element.attrib if name.startswith("on")])
        for style in svg.iter(f"{SVG}style"):
            self.assertNotRegex(style.text, "colour|font|classes")
        (graph,), (cluster,) = groups(svg, "graph"), groups(svg, "cluster")
        (tail, node), (head, _) = groups(svg, "node").items()
        ((title, edge),) = groups(svg, "edge").items()
        link, text = node.find(f".//{SVG}a"), node.find(f".//{SVG}text")
        family = text.get("font-family") or svg.find(f".//{SVG}g[@font-family]").get("font-family")
        self.assertEqual(family, as_xml(sample.font))
        self.assertTrue(node.get("class").startswith(f"node {as_xml(sample.classes)}"))
        for read, meant in [
            (graph, sample.graph),
            (cluster, sample.cluster),
            (tail, sample.tail),
            (head, sample.head),
            (title, f"{sample.tail}->{sample.head}:{sample.port}"),
            (node.get("id"), sample.id),
            (link.get(f"{XLINK}href"), sample.href),
            (link.get(f"{XLINK}title"), sample.tooltip),
            (link.get("target"), sample.target),
            (text.text, sample.label),
            (edge.findtext(f".//{SVG}text"), sample.edge_label),
        ]:
            self.assertReads(read, meant)
        return node

    def test_svg(self):
        for sample in samples():
            self.check_svg(sample)
            self.check_svg(sample, "-Gcompact", "-Ghighlight")
            node = self.check_svg(sample, *FEATURES)
            self.assertReads(node.get("aria-label"), f"{sample.label}; points to plain ({sample.edge_label})")

    def test_maps(self):
        for sample in samples():
            for format in "cmapx", "cmapx_np":
                text = draw(sample.source, format)
                self.assertEqual(text.count("\n"), 3)
                root = ElementTree.fromstring(text)
                self.assertReads(root.get("name"), sample.graph)
                (area,) = root
                self.assertEqual(
                    list(area.attrib), ["shape", "id", "href", "target", "title", "alt", "coords"]
                )
                for name, meant in dict(id="id", href="href", target="target", title="tooltip").items():
                    self.assertReads(area.get(name), getattr(sample, meant))
            self.assertRegex(
                draw(sample.source, "imap"), r'(?a)\Abase referer\nrect href[^\s"]*z \d+,\d+ \d+,\d+\n\Z'
            )

    def test_json(self):
        for sample in samples():
            for format in "dot_json", "json0", "json":
                graph = draw_json(sample.source, format)
                cluster, tail, head = graph["objects"]
                (edge,) = graph["edges"]
                self.assertEqual((graph["name"], graph["stylesheet"]), (sample.graph, sample.sheet))
                self.assertEqual(
                    [cluster["name"], tail["name"], head["name"]], [sample.cluster, sample.tail, sample.head]
                )
                self.assertEqual(
                    {name: tail[name] for name in sample.node_attributes}, sample.node_attributes
                )
                self.assertEqual((edge["headport"], edge["label"]), (sample.port, sample.edge_label))
            self.assertReads(tail["_ldraw_"][-1]["text"], sample.label)

    def test_dot(self):
        for sample in samples():
            meant = draw_json(sample.source, "dot_json")
            for format in "canon", "dot", "xdot":
                text = draw(sample.source, format)
                strings, rest = dot_strings(text)
                self.assertLessEqual({getattr(sample, field) for field in FIELDS.split()}, {*strings})
                self.assertRegex(rest, r"(?a)\A[\w\s{}\[\]=,;:.>-]*\Z")
                read = draw_json(text, "dot_json")
                for was, now in zip(
                    meant["objects"] + meant["edges"], read["objects"] + read["edges"], strict=True
                ):
                    self.assertLessEqual(was.items(), now.items())

    def test_plain(self):
        for sample in samples():
            strings, rest = dot_strings(draw(sample.source, "plain-ext"))
            self.assertEqual(
                [line.split(" ")[0] for line in rest.split("\n")], "graph node node edge stop ".split(" ")
            )
            self.assertFalse([string for string in strings if "\n" in string])
            self.assertIn(sample.label, strings)

    def check_print(self, format):
        """The pieces are those that the fonts have, and that can be seen."""
        visible = [piece for piece in PIECES if piece.isprintable() and piece not in "木😀"]
        for sample in samples(visible)[:4] + samples()[:2]:
            done = subprocess.run(
                READERS[format], input=draw_bytes(sample.source, format), capture_output=True
            )
            self.assertEqual((done.returncode, done.stderr), (0, b""))
            for label in sample.label, sample.edge_label, "plain":
                longest_visible = max(re.findall("[ -~é]+", label), key=len)
                self.assertIn(loosely(longest_visible), loosely(done.stdout.decode()))

    def test_pdf(self):
        self.check_print("pdf")

    def test_pdf_links(self):
        for sample in samples([piece for piece in PIECES if piece.isascii() and piece.isprintable()])[:4]:
            pdf = draw_bytes(sample.source, "pdf")
            listing = subprocess.run(["pdfinfo", "-url", "-"], input=pdf, capture_output=True, check=True)
            (line,) = listing.stdout.decode().splitlines()[1:]
            self.assertReads(unquote_url(line.split(maxsplit=2)[2]), unquote_url(sample.href))

    def test_postscript(self):
        self.check_print("ps")


class TextStaysTextElsewhere(unittest.TestCase):
    def assertAll(self, read, meant, count):
        self.assertEqual([loosely(text) for text in read], [loosely(meant)] * count)

    def test_svg(self):
        for sample in elsewhere():
            svg = draw_svg(sample.source)
            texts, links = list(svg.iter(f"{SVG}text")), list(svg.iter(f"{SVG}a"))
            self.assertAll([text.text for text in texts], sample.label, sample.LABELS)
            fonts = [text.get("font-family") for text in texts]
            self.assertEqual(fonts.count(as_xml(sample.font)), sample.LABELS - 1)
            self.assertGreaterEqual(len(links), len(sample.OWNERS))
            for name, meant in (f"{XLINK}href", "href"), (f"{XLINK}title", "tooltip"), ("target", "target"):
                self.assertAll([link.get(name) for link in links], getattr(sample, meant), len(links))
            ids = {loosely(group.get("id", "")).removeprefix("a_") for group in svg.iter(f"{SVG}g")}
            self.assertLessEqual({loosely(owner + sample.id) for owner in sample.OWNERS}, ids)
            classes = {group.get("class") for group in svg.iter(f"{SVG}g")}
            self.assertLessEqual(
                {f"{owner} {as_xml(sample.classes)}" for owner in sample.OWNERS[:3]}, classes
            )

    def test_maps(self):
        for sample in elsewhere():
            areas = list(ElementTree.fromstring(draw(sample.source, "cmapx")))
            for name, meant in dict(href="href", target="target", title="tooltip").items():
                self.assertAll([area.get(name) for area in areas], getattr(sample, meant), len(areas))
            ids = {loosely(area.get("id", "")) for area in areas}
            self.assertLessEqual({loosely(owner + sample.id) for owner in sample.OWNERS}, ids)

    def test_json_and_dot(self):
        for sample in elsewhere():
            for source in sample.source, draw(sample.source, "canon"), draw(sample.source, "xdot"):
                graph = draw_json(source, "json")
                drawn = [
                    operation["text"]
                    for owner in [graph, *graph["objects"], *graph["edges"]]
                    for key in ("_ldraw_", "_hldraw_", "_tldraw_")
                    for operation in owner.get(key, [])
                    if operation["op"] == "T"
                ]
                self.assertAll(drawn, sample.label, sample.LABELS)
                for owner in graph, graph["objects"][0], graph["edges"][0]:
                    read = [owner[name] for name in ("URL", "class", "color", "fontname")]
                    self.assertEqual(read, [sample.href, sample.classes, sample.colour, sample.font])

    def test_pdf_and_postscript(self):
        for sample in elsewhere([piece for piece in PIECES if piece.isascii() and piece.isprintable()])[:2]:
            for format, reader in READERS.items():
                done = subprocess.run(reader, input=draw_bytes(sample.source, format), capture_output=True)
                self.assertEqual((done.returncode, done.stderr), (0, b""))
                self.assertEqual(loosely(done.stdout.decode()).count(loosely(sample.label)), sample.LABELS)
