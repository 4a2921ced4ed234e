#!/usr/bin/python3
"""Rebuilds the font files in this folder from the DejaVu and Liberation fonts.

The results are committed, so building sugi does not need this script. On Debian or Ubuntu it needs
python3-fonttools, fonts-dejavu-core, fonts-dejavu-extra and fonts-liberation2.

Usage: fonts/regenerate.py [FOLDER that holds dejavu/ and liberation2/]
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore
from fontTools.ttLib import TTFont  # type: ignore

STYLES = ["Regular", "Bold", "Italic", "BoldItalic"]
OBLIQUE = ["", "-Bold", "-Oblique", "-BoldOblique"]
ITALIC = ["", "-Bold", "-Italic", "-BoldItalic"]
NAMED = ["-" + style for style in STYLES]

# The licences ask that changed fonts get new names.
FAMILIES = {
    "Sans": ("dejavu/DejaVuSans", OBLIQUE),
    "Serif": ("dejavu/DejaVuSerif", ITALIC),
    "Mono": ("dejavu/DejaVuSansMono", OBLIQUE),
    "NarrowSans": ("liberation2/LiberationSans", NAMED),
    "NarrowSerif": ("liberation2/LiberationSerif", NAMED),
}

# Every other face falls back on SugiSans-Regular, which keeps all characters but the private ones.
EVERYTHING = "20-7e,a0-dfff,fb00-1ffff"
LATIN_GREEK_CYRILLIC = "20-7e,a0-17f,218-21b,384-3ce,400-45f,490-491,2010-2027,2030-203a,20ac,2122,2212"
COMMON = LATIN_GREEK_CYRILLIC + ",180-24f,300-36f,1e00-1eff,2000-20bf,2190-2195,21d0-21d5,fb00-fb04"
HEBREW_ARABIC = "590-6ff,fb56-fbff,fe70-fefc"
MATHS_AND_BOXES = "2190-22ff,2500-25ff"

NAMES_TO_KEEP = [0, 13, 14]  # copyright and licence
UNUSED_TABLES = ["GPOS", "GSUB", "GDEF", "MATH", "FFTM", "gasp"]


def characters(family: str, style: str) -> str:
    if family.startswith("Narrow"):
        return LATIN_GREEK_CYRILLIC + ",1ea0-1ef9,1a0-1b0,fb00-fb04"
    extra = {
        ("Sans", "Regular"): EVERYTHING,
        ("Sans", "Bold"): HEBREW_ARABIC,
        ("Serif", "Regular"): MATHS_AND_BOXES,
        ("Mono", "Regular"): MATHS_AND_BOXES,
    }
    return COMMON + "," + extra.get((family, style), "")


def rename(font: TTFont, family: str, style: str) -> None:
    names = {1: f"Sugi {family}", 2: style, 4: f"Sugi {family} {style}", 6: f"Sugi{family}-{style}"}
    for name_id, name in names.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)


def regenerate(source: Path, family: str, style: str) -> None:
    options = subset.Options(hinting=False, legacy_kern=True, name_IDs=NAMES_TO_KEEP)
    options.drop_tables += UNUSED_TABLES
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters(family, style)))
    font = TTFont(source, recalcTimestamp=False)
    subsetter.subset(font)
    rename(font, family, style)
    font.save(Path(__file__).parent / f"Sugi{family}-{style}.ttf")


def main() -> None:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/truetype")
    for family, (stem, suffixes) in FAMILIES.items():
        for style, suffix in zip(STYLES, suffixes):
            regenerate(root / f"{stem}{suffix}.ttf", family, style)


if __name__ == "__main__":
    main()
