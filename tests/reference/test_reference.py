"""Each graph here is drawn in the formats that its first line names, and compared with expected/.

After a change that is meant, run `.ci/run reference` with REGENERATE=1, and read the difference.
"""

import os
import re
import unittest
from pathlib import Path

from outputs import draw

FOLDER = Path(__file__).parent


def cases():
    for graph in sorted(FOLDER.glob("*.dot")):
        source = graph.read_text(encoding="utf-8")
        for format in source.splitlines()[0].removeprefix("// formats:").split():
            yield source, format, FOLDER / "expected" / f"{graph.stem}.{format}"


class Reference(unittest.TestCase):
    maxDiff = None

    def test_drawings_are_as_expected(self):
        for source, format, expected in cases():
            with self.subTest(expected.name):
                drawn = re.sub(r"\(sugi [\d.]+\)", "(sugi)", draw(source, format))
                if os.environ.get("REGENERATE"):
                    expected.write_text(drawn, encoding="utf-8")
                self.assertEqual(expected.read_text(encoding="utf-8"), drawn)

    def test_every_expected_file_has_its_graph(self):
        self.assertEqual(set((FOLDER / "expected").iterdir()), {expected for _, _, expected in cases()})
