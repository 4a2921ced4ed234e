"""Runs sugi and reads its text outputs, for the tests that drive the binary."""

import json
import os
import re
import subprocess
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUGI = str(Path(os.environ.get("SUGI", ROOT / "build/sugi")).resolve())
SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}"


def draw_bytes(source, format, *flags):
    done = subprocess.run([SUGI, f"-T{format}", *flags], input=source.encode(), capture_output=True)
    if done.returncode != 0:
        raise AssertionError(f"sugi exited with {done.returncode}: {done.stderr.decode()}\n{source}")
    return done.stdout


def draw(source, format, *flags):
    return draw_bytes(source, format, *flags).decode()


def draw_json(source, format="json0", *flags):
    return json.loads(draw(source, format, *flags))


def draw_svg(source, *flags):
    return ElementTree.fromstring(draw_bytes(source, "svg", *flags))


def groups(svg, kind):
    """The groups of one class, by their titles."""
    return {
        group.findtext(f"{SVG}title"): group
        for group in svg.iter(f"{SVG}g")
        if group.get("class", "").split(" ")[0] == kind
    }


def numbers(text):
    return [float(number) for number in re.findall(r"-?(?:\d+\.?\d*|\.\d+)", text)]


def bounds(coordinates):
    """Left, top, right and bottom of x, y, x, y..."""
    xs, ys = coordinates[0::2], coordinates[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def link_as_dot(test):
    """A link to sugi under the name `dot`, which lasts as long as the test."""
    folder = tempfile.TemporaryDirectory()
    test.addCleanup(folder.cleanup)
    link = Path(folder.name, "dot")
    link.symlink_to(SUGI)
    return link
