"""PlantUML with sugi as its dot. It drops what it cannot find and still exits 0, so its pictures are read."""

import itertools
import os
import re
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from outputs import SVG, link_as_dot, numbers

# Every link has a colour of its own, by which the test finds it.
DIAGRAMS = {
    "class": """
        package library {
          abstract class Item {
            +title : String
          }
          class Book
          class Map
        }
        interface Lendable
        class Shelf
        class Reader
        Item <|-- Book #100001
        Item <|-- Map #100002
        Lendable <|.. Item #100003
        Shelf "one" o-- "many" Item #100004 : holds
        Reader -> Shelf #100005 : browses
        Reader --> Reader #100006 : invites
    """,
    "component": """
        node Server {
          frame Backend {
            [Catalogue]
            [Loans]
          }
          database Store
        }
        [Kiosk] -[#100001]-> [Catalogue] : searches
        [Kiosk] -[#100002]-> [Loans] : borrows
        [Loans] -[#100003]> [Catalogue]
        [Catalogue] -[#100004]-> Store : reads
    """,
    "state": """
        [*] -[#100001]-> Shelved
        state Out {
          Lent -[#100002]-> Overdue : expires
          Overdue -[#100003]-> Lent : renewed
        }
        Shelved -[#100004]-> Lent : borrowed
        Overdue -[#100005]-> Lost
        Lost -[#100006]-> [*]
    """,
}


def gap(box, x, y):
    left, top, right, bottom = box
    return max(left - x, x - right, top - y, y - bottom, 0)


class Picture:
    def __init__(self, path):
        self.svg = ElementTree.parse(path).getroot()
        self.texts = {
            text.text: numbers(f"{text.get('x')} {text.get('y')}") for text in self.svg.iter(f"{SVG}text")
        }

    def box(self, name):
        """The smallest rectangle round a name."""
        sides = [
            [float(rect.get(key)) for key in ("x", "y", "width", "height")]
            for rect in self.svg.iter(f"{SVG}rect")
        ]
        boxes = [
            (x, y, x + width, y + height) for x, y, width, height in sorted(sides, key=lambda s: s[2] * s[3])
        ]
        return next(box for box in boxes if gap(box, *self.texts[name]) == 0)

    def curve(self, link):
        colour = f"#10000{link}"
        (path,) = [path for path in self.svg.iter(f"{SVG}path") if colour in path.get("style", "")]
        values = numbers(path.get("d"))
        return list(zip(values[0::2], values[1::2]))


class PlantUml(unittest.TestCase):
    def run_plantuml(self, dot, *arguments):
        environment = {
            **os.environ,
            "GRAPHVIZ_DOT": str(dot),
            "JAVA_TOOL_OPTIONS": "-Djava.awt.headless=true",
        }
        command = ["plantuml", *arguments]
        return subprocess.run(
            command, cwd=dot.parent, env=environment, capture_output=True, text=True, check=True
        )

    def check(self, picture, source, boxes, links):
        for word in re.findall(r": ([a-z]+)$", source, re.MULTILINE):
            self.assertIn(word, picture.texts)
        for link in re.findall(r"#10000(\d)", source):
            self.assertGreaterEqual(len(picture.curve(link)), 4)
        for a, b in itertools.combinations(map(picture.box, boxes), 2):
            self.assertTrue(a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], "boxes overlap")
        arrow = 25
        for link, ends in links.items():
            curve = picture.curve(link)
            for name in ends:
                self.assertLess(
                    min(gap(picture.box(name), *end) for end in (curve[0], curve[-1])), arrow, name
                )

    def test_diagrams(self):
        dot = link_as_dot(self)
        for name, source in DIAGRAMS.items():
            (dot.parent / f"{name}.puml").write_text(f"@startuml\n{source}\n@enduml\n")
        self.run_plantuml(dot, "-tsvg", *[f"{name}.puml" for name in DIAGRAMS])
        classes, components, states = [Picture(dot.parent / f"{name}.svg") for name in DIAGRAMS]

        links = {
            1: ["Item", "Book"],
            2: ["Item", "Map"],
            4: ["Shelf", "Item"],
            5: ["Reader", "Shelf"],
            6: ["Reader"],
        }
        self.check(classes, DIAGRAMS["class"], ["Item", "Book", "Map", "Lendable", "Shelf", "Reader"], links)
        self.assertLessEqual({"library", "one", "many"}, classes.texts.keys())
        self.assertLess(classes.box("Item")[3], classes.box("Book")[1])
        self.assertLess(classes.box("Reader")[2], classes.box("Shelf")[0], "a short arrow runs sideways")

        links = {1: ["Kiosk", "Catalogue"], 2: ["Kiosk", "Loans"], 3: ["Loans", "Catalogue"]}
        self.check(components, DIAGRAMS["component"], ["Kiosk", "Catalogue", "Loans"], links)
        self.assertLessEqual({"Server", "Store"}, components.texts.keys())
        for name, inside in ("Catalogue", True), ("Loans", True), ("Kiosk", False), ("Store", False):
            self.assertEqual(gap(components.box("Backend"), *components.texts[name]) == 0, inside, name)

        links = {
            2: ["Lent", "Overdue"],
            3: ["Overdue", "Lent"],
            4: ["Shelved", "Lent"],
            5: ["Overdue", "Lost"],
        }
        self.check(states, DIAGRAMS["state"], ["Shelved", "Lent", "Overdue", "Lost"], links)

    def test_it_accepts_the_installation(self):
        report = self.run_plantuml(link_as_dot(self), "-testdot").stdout
        self.assertIn("sugi", report)
        self.assertIn("Installation seems OK", report)
