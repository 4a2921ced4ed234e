"""The links between the pages of the manual."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each link or picture that stays within the project."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        if not re.match(r"\w+:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


class Links(unittest.TestCase):
    def test_none_is_dead(self):
        dead = [
            f"{page.name}: {file.name}#{anchor}"
            for page in PAGES
            for file, anchor in links_of(page)
            if not file.exists() or (anchor and anchor not in anchors_of(file))
        ]
        self.assertEqual(dead, [])

    def test_the_readme_leads_to_every_page(self):
        listed = {file for file, _ in links_of(ROOT / "README.md")}
        self.assertEqual([page.name for page in PAGES if page not in listed], ["README.md"])
