"""Holds the quality of layouts, and the work that they take, to the figures in figures.json.

Run it with scripts/quality. REGENERATE=1 stores today's figures.
"""

import json
import os
import tempfile
import unittest
from pathlib import Path

from cases import all_sets
from figures import count_instructions, measure_drawing, measure_pictures, toolchain

STORED = Path(__file__).with_name("figures.json")
REGENERATE = bool(os.environ.get("REGENERATE"))

# By what share a figure may rise. Pictures are the same everywhere; instructions vary with the C library.
TOLERANCE = {
    "crossings": 0.02,
    "length": 0.01,
    "bends": 0.02,
    "area": 0.01,
    "moved": 0.05,
    "instructions": 0.04,
}
# A gain of this many tolerances must be stored, or it could be lost again unseen.
GAIN_TO_STORE = 4


def verdict(name, stored, now):
    allowed = TOLERANCE[name] * stored
    if now > stored + allowed:
        return "worse"
    return "better" if now < stored - GAIN_TO_STORE * allowed else ""


def cell(name, stored, now):
    if stored is None or stored == now:
        return f"{now:g}"
    change = f"{now / stored - 1:+.1%}" if stored else "from 0"
    return f"{now:g} {change}" + {"worse": " !", "better": " *", "": ""}[verdict(name, stored, now)]


def print_table(stored, measured):
    names = list(dict.fromkeys(name for figures in measured.values() for name in figures))
    rows = [["", *names]]
    for title, figures in measured.items():
        before = stored.get(title, {})
        rows.append([title, *(cell(n, before.get(n), figures[n]) if n in figures else "" for n in names)])
    print()
    for row in rows:
        print("".join(f"{text:<19}" for text in row).rstrip())
    print("(! is worse than the tolerance allows; * is a gain to store)", flush=True)


class Quality(unittest.TestCase):
    def hold(self, measure):
        with tempfile.TemporaryDirectory() as folder:
            measured = {title: measure(cases, folder) for title, cases in all_sets().items()}
        file = json.loads(STORED.read_text())
        stored = file["sets"]
        print_table(stored, measured)
        if REGENERATE:
            sets = {title: {**stored.get(title, {}), **figures} for title, figures in measured.items()}
            STORED.write_text(json.dumps({**file, "sets": sets}, indent=2) + "\n")
            return
        self.assertEqual(list(stored), list(measured))
        changes = [
            f"{title} {name}: {outcome}"
            for title, figures in measured.items()
            for name, now in figures.items()
            if (outcome := verdict(name, stored[title][name], now))
        ]
        if changes:
            self.fail(f"{', '.join(changes)}. If that is meant, run scripts/quality --store")

    def test_pictures(self):
        self.hold(measure_pictures)

    def test_instructions(self):
        counted_with = json.loads(STORED.read_text())["toolchain"]
        if toolchain() != counted_with:
            self.skipTest(f"the counts are for {counted_with}, and this program is from {toolchain()}")
        self.hold(lambda cases, folder: {"instructions": count_instructions(cases, folder)})

    def test_the_measures_on_a_known_drawing(self):
        figures = measure_drawing(
            "graph 1 4 6\n"
            "edge a b 7 0 3 1 3 2 3 3 3 3 2 3 1 3 0 solid black\n"
            "edge c d 4 1.5 0 1.5 2 1.5 4 1.5 6 solid black\n"
        )
        rounded = {name: round(value, 6) for name, value in figures.items()}
        self.assertEqual(rounded, {"crossings": 1, "length": 12, "bends": 1, "area": 24})
