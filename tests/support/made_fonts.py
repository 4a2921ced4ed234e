"""Small fonts of each kind of glyph, made with fontTools. They are also the newer seeds of the fuzzer."""

import io
import struct

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from PIL import Image

GLYPHS = [".notdef", "A", "cedar", "grove", "joiner", "seedling", "tree", "joined"]
CHARACTERS = dict(zip(map(ord, "A杉林\u200d🌱🌳"), GLYPHS[1:]))
COLOURS = {"seedling": (0, 255, 0), "tree": (0, 0, 255), "joined": (255, 0, 0)}
PIXELS = 8


def finished(builder, family, advance, **tables):
    builder.setupHorizontalMetrics({name: (advance, 0) for name in GLYPHS})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    builder.addOpenTypeFeatures("feature ccmp { sub seedling joiner tree by joined; } ccmp;")
    for tag, data in tables.items():
        builder.font[tag] = DefaultTable(tag)
        builder.font[tag].data = data
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def begun(is_truetype):
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap(CHARACTERS)
    return builder


def outline_font(family="Made Outlines", advance=1000, height=700):
    """In CFF. Every glyph is a block as wide as its advance, with one round corner."""
    pen = T2CharStringPen(advance, None)
    pen.moveTo((0, 0))
    pen.lineTo((advance, 0))
    pen.lineTo((advance, height))
    pen.lineTo((100, height))
    pen.curveTo((50, height), (0, height - 50), (0, height - 100))
    pen.closePath()
    builder = begun(False)
    builder.setupCFF("Made", {}, {name: pen.getCharString() for name in GLYPHS}, {})
    return finished(builder, family, advance)


def picture_font(table):
    """With the table CBDT or sbix. Each emoji is a square of one em in its colour."""
    pictures = []
    for name in GLYPHS:
        file = io.BytesIO()
        if name in COLOURS:
            Image.new("RGB", (PIXELS, PIXELS), COLOURS[name]).save(file, "png")
        pictures.append(file.getvalue())

    def listed(records, start):
        ends = [start + sum(map(len, records[:count])) for count in range(len(records) + 1)]
        return struct.pack(f">{len(ends)}I", *ends), b"".join(records)

    if table == "sbix":
        offsets, data = listed([png and b"\0\0\0\0png " + png for png in pictures], 8 + 4 * len(GLYPHS))
        tables = {"sbix": struct.pack(">HHIIHH", 1, 1, 1, 12, PIXELS, 72) + offsets + data}
    else:
        metrics = bytes([PIXELS, PIXELS, 0, PIXELS, PIXELS])
        offsets, data = listed([png and metrics + struct.pack(">I", len(png)) + png for png in pictures], 0)
        last = len(GLYPHS) - 1
        strike = struct.pack(">III28xHHBBBB", 56, 16 + len(offsets), 1, 0, last, PIXELS, PIXELS, 32, 1)
        index = struct.pack(">HHIHHI", 0, last, 8, 1, 17, 4) + offsets
        tables = {"CBLC": struct.pack(">HHI", 3, 0, 1) + strike + index, "CBDT": b"\0\3\0\0" + data}
    builder = begun(True)
    builder.setupMaxp()
    return finished(builder, "Made Pictures", 1000, **tables)
