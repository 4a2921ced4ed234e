"""Runs documentation generators with sugi as their dot, and reads their pages."""

import os
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

from PIL import Image, ImageChops

HERE = Path(__file__).resolve().parent
SUGI = os.environ.get("SUGI", HERE.parents[2] / "build/sugi")
DOT_FOLDER = subprocess.check_output([SUGI, "--dot-path"], text=True).strip()


class Page(HTMLParser):
    """The pictures, embedded documents and image maps of an HTML page."""

    def __init__(self, path):
        super().__init__()
        self.folder = path.parent
        self.pictures, self.documents, self.maps = [], [], {}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "img":
            self.pictures.append((self.folder / attributes["src"], attributes.get("usemap", "#")[1:]))
        elif tag in ("iframe", "object"):
            self.documents.append(self.folder / attributes.get("src", attributes.get("data")))
        elif tag == "map":
            self.areas = self.maps.setdefault(attributes["name"], [])
        elif tag == "area":
            self.areas.append(attributes)


def on_white(path):
    with Image.open(path) as picture:
        return Image.alpha_composite(
            Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
        ).convert("RGB")


def has_outline(picture, left, top, right, bottom):
    """Whether a line runs along each side of the box, within two pixels."""

    def is_line(strip, step):
        line = picture.crop(strip)
        size = (1, line.height) if step[1] else (line.width, 1)
        beside = picture.crop([side + step[i % 2] for i, side in enumerate(strip)])
        means = [part.resize(size, Image.BOX) for part in (line, beside)]
        return max(high for _, high in ImageChops.difference(*means).getextrema()) > 20

    rows = [(left + 3, y - 2, right - 3, y + 2) for y in (top, bottom)]
    columns = [(x - 2, top + 3, x + 2, bottom - 3) for x in (left, right)]
    return all(is_line(strip, (0, 1)) for strip in rows) and all(is_line(strip, (1, 0)) for strip in columns)


class SiteTest(unittest.TestCase):
    def setUp(self):
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def generate(self, command, folder, stdin="", path="/nonexistent"):
        """Runs a generator where it can find no other dot, and expects it to say nothing."""
        environment = {"PATH": path, "LC_ALL": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": "1"}
        run = subprocess.run(
            command, cwd=folder, env=environment, input=stdin, text=True, capture_output=True
        )
        self.assertEqual((run.returncode, run.stdout + run.stderr), (0, ""))

    def check_pictures_and_maps(self, folder, outlined=True):
        """Returns how many linked boxes were checked."""
        checked = 0
        for page in map(Page, folder.glob("*.html")):
            for path, map_name in page.pictures:
                self.assertTrue(path.is_file(), path)
                for area in page.maps[map_name] if map_name else []:
                    if area["shape"] == "rect" and "href" in area:
                        self.check_area(on_white(path), area, outlined and "dir_" not in path.name)
                        self.assertTrue((folder / area["href"].split("#")[0]).exists(), area)
                        checked += 1
        return checked

    def check_area(self, picture, area, outlined):
        left, top, right, bottom = box = [int(number) for number in area["coords"].split(",")]
        self.assertTrue(0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height, area)
        self.assertLess(picture.crop(box).convert("L").getextrema()[0], 180, f"no text in {area}")
        if outlined:
            self.assertTrue(has_outline(picture, *box), f"no box at {area}")

    def check_pdf(self, path):
        """Returns its text."""
        subprocess.run(["qpdf", "--check", path], check=True, stdout=subprocess.DEVNULL)
        self.assertIn(b"/Producer(sugi)", path.read_bytes())
        return subprocess.check_output(["pdftotext", path, "-"], text=True)
