"""PNG, JPEG, GIF, PDF, PostScript and SVGZ, as other programs check, read and render them."""

import base64
import gzip
import io
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

HERE = Path(__file__).resolve().parent
SUGI = os.environ.get("SUGI", HERE.parents[2] / "build/sugi")
GRAPHS = {path.stem: path.read_text() for path in sorted(HERE.glob("graphs/*.dot"))}
CJK_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
GHOSTSCRIPT = ["gs", "-q", "-dBATCH", "-dNOPAUSE", "-sOutputFile=-"]
SMOOTH_PNG = ["-sDEVICE=png16m", "-r384", "-dDownScaleFactor=4"]


def run(command, stdin=b"", **options):
    done = subprocess.run(command, input=stdin, capture_output=True, **options)
    if done.returncode != 0 or done.stderr:
        raise AssertionError(f"{command}: {done.stderr.decode()}")
    return done.stdout


def decoded(data):
    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def difference(a, b):
    """The greatest, out of 255, after a blur that forgives shifts of under a pixel but no missing stroke."""
    inner = (0, 0, min(a.width, b.width) - 2, min(a.height, b.height) - 2)
    blurred = [picture.crop(inner).filter(ImageFilter.GaussianBlur(2.5)) for picture in (a, b)]
    return max(high for _, high in ImageChops.difference(*blurred).getextrema())


class PictureTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def draw(self, graph, format, *flags, **options):
        return run([SUGI, f"-T{format}", *flags], graph.encode(), cwd=self.folder, **options)

    def drawn_with_messages(self, graph, format, *flags):
        done = subprocess.run(
            [SUGI, f"-T{format}", *flags], input=graph.encode(), capture_output=True, cwd=self.folder
        )
        return done.returncode, done.stdout, done.stderr.decode()

    def saved(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def picture(self, graph, format, *flags):
        """At 96 dpi and without the margin of print."""
        data = self.draw(graph, format, "-Gmargin=0", *flags)
        if format.startswith("svg"):
            return decoded(run(["rsvg-convert", self.saved("drawn.svg", data)]))
        if format == "pdf":
            return decoded(run(["pdftoppm", "-png", "-r", "384", "-"], data)).reduce(4)
        if format in ("ps", "eps"):
            return decoded(run([*GHOSTSCRIPT, *SMOOTH_PNG, "-dEPSCrop", self.saved("drawn.ps", data)]))
        return decoded(data)

    def assert_alike(self, a, b):
        self.assertLessEqual(max(abs(a.width - b.width), abs(a.height - b.height)), 2)
        self.assertLess(difference(a, b), 45)


class Formats(PictureTest):
    def test_checkers_accept_every_file(self):
        for name, graph in {**GRAPHS, "empty": "digraph {}", "space": 'digraph { a [label=" "] }'}.items():
            with self.subTest(name):
                run(["pngcheck", "-q", self.saved("a.png", self.draw(graph, "png"))])
                pdf = self.saved("a.pdf", self.draw(graph, "pdf"))
                run(["qpdf", "--check", pdf])
                for path in pdf, self.saved("a.ps", self.draw(graph, "ps")):
                    self.assertEqual(run([*GHOSTSCRIPT, "-dPDFSTOPONERROR", "-sDEVICE=nullpage", path]), b"")
                svg = gzip.decompress(self.draw(graph, "svgz"))
                self.assertEqual(svg, self.draw(graph, "svg"))
                run(["xmllint", "--noout", "--nonet", "-"], svg)

    def test_every_format_looks_like_the_svg(self):
        for name, graph in GRAPHS.items():
            svg = self.picture(graph, "svg")
            for format in ("png", "jpg", "gif", "pdf") + (("ps", "eps") if name != "glass" else ()):
                with self.subTest(name, format=format):
                    self.assert_alike(self.picture(graph, format), svg)

    def test_postscript_mixes_translucent_colours_with_the_background(self):
        graph = 'digraph { bgcolor=blue; a [style=filled, fillcolor="#ff000080", label=""] }'
        self.assertEqual(self.picture(graph, "eps").getpixel((41, 29)), (128, 0, 127))

    def test_the_comparison_notices_a_missing_word(self):
        graph = 'digraph { a [shape=box, fixedsize=true, fontsize=10, label="%s"] }'
        with self.assertRaises(AssertionError):
            self.assert_alike(self.picture(graph % "word", "png"), self.picture(graph % "", "png"))

    def test_page_attributes_agree(self):
        for flag in (
            "-Grotate=90",
            "-Gsize=2,2",
            "-Gsize=7,7!",
            "-Gpad=0.5,0.2",
            "-Gmargin=0.4,0.1",
            "-Gratio=0.5",
        ):
            svg = self.picture(GRAPHS["paints"], "svg", flag)
            for format in ("png", "pdf", "ps"):
                with self.subTest(flag, format=format):
                    self.assert_alike(self.picture(GRAPHS["paints"], format, flag), svg)

    def test_sizes_are_those_of_dot(self):
        graph = "digraph { a -> b }"
        self.assertEqual(decoded(self.draw(graph, "png")).size, (83, 155))
        self.assertEqual(decoded(self.draw(graph, "png", "-Gdpi=192")).size, (165, 309))
        self.assertIn(b"\n/MediaBox [ 0 0 134 188 ]\n", self.draw(graph, "pdf"))
        self.assertIn(b"\n%%PageBoundingBox: 36 36 98 152\n", self.draw(graph, "ps"))

    def test_pdf_has_searchable_text_and_links(self):
        pdf = self.draw(GRAPHS["labels"], "pdf")
        text = run(["pdftotext", "-", "-"], pdf).decode()
        for label in ("+ flush()", "office", "italic", "f(x) \\ (y", "Ελληνικά Кириллица"):
            self.assertIn(label, text)
        self.assertIn(b"https://example.org/a(b)?%c3%bc", run(["pdfinfo", "-url", "-"], pdf))

    def test_a_pdf_link_lies_on_its_node(self):
        pdf = self.draw('digraph { a -> b; a [URL="a.html"] }', "pdf")
        self.assertEqual(re.findall(rb"/Rect\[(.*?)\]", pdf), [b"40 112 94 148"])

    def test_postscript_is_seven_bit_with_short_lines(self):
        text = self.draw('digraph { "%s" }' % ("AVé)%" * 100), "eps").decode("ascii")
        self.assertLessEqual(max(map(len, text.splitlines())), 255)

    def test_the_map_follows_a_picture_past_the_pixel_limit(self):
        graph = (
            'digraph { a -> b; b [shape=box, style=filled, color=red, label="", width=9, height=4, URL=b] }'
        )
        status, png, messages = self.drawn_with_messages(graph, "png", "--limit", "pixels=50000")
        self.assertEqual(status, 0)
        self.assertIn("scaled down", messages)
        picture = decoded(png)
        self.assertLess(picture.width * picture.height, 50500)
        red = ImageChops.subtract(*picture.split()[:2]).point(lambda value: 255 * (value > 128)).getbbox()
        area = re.search(rb'coords="(.*?)"', self.draw(graph, "cmapx", "--limit", "pixels=50000"))[1]
        for drawn, mapped in zip(red, map(int, area.split(b","))):
            self.assertAlmostEqual(drawn, mapped, delta=1)

    def test_a_picture_may_be_wider_than_32767_pixels(self):
        picture = decoded(self.draw("digraph { a [shape=box, width=400] }", "png"))
        self.assertEqual(picture.width, 38411)


class Images(PictureTest):
    def setUp(self):
        super().setUp()
        quarters = Image.new("RGBA", (2, 2))
        quarters.putdata([(255, 0, 0, 255), (0, 160, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)])
        image = quarters.resize((80, 60), Image.NEAREST)
        image.save(self.folder / "i.png")
        image.save(self.folder / "i.gif")
        image.convert("RGB").save(self.folder / "i.jpg", progressive=True)
        image.convert("L").save(self.folder / "grey.jpg")

    def test_images_look_as_in_the_svg(self):
        graph = """digraph { bgcolor=wheat; node [shape=box, label=""]
            a [image="i.png"] b [image="i.gif", width=2, imagescale=both]
            c [image="i.jpg"] d [image="grey.jpg"]
            e [label=<<table><tr><td fixedsize="true" width="30" height="30">
                <img src="i.png" scale="true"/></td></tr></table>>] }"""
        for flag in ("-Grotate=0", "-Grotate=90"):
            svg = self.picture(graph, "svg", flag)
            for format in ("png", "pdf", "eps"):
                with self.subTest(flag, format=format):
                    self.assert_alike(self.picture(graph, format, flag), svg)

    def test_embedded_images_need_no_file_and_stand_once(self):
        self.saved(
            "i.svg", b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle r="25"/></svg>'
        )
        self.saved("twin.png", (self.folder / "i.png").read_bytes())
        names = "i.png", "twin.png", "i.png", "i.gif", "i.jpg", "i.svg"
        graph = "digraph { %s }" % " ".join(f'{i} [image="{name}", width=2]' for i, name in enumerate(names))
        referring = self.picture(graph, "svg")
        svg = self.draw(graph, "svg:cairo", "-Gmargin=0")
        self.assertEqual(svg, self.draw(graph, "svg", "-Gmargin=0", "-Gembedimages=true"))
        self.assertEqual(re.findall(rb"data:image/(.*?);", svg), [b"png", b"gif", b"jpeg", b"svg+xml"])
        self.assertEqual(
            base64.b64decode(re.search(rb'base64,(.*?)"', svg)[1]), (self.folder / "i.png").read_bytes()
        )
        compact = self.draw(graph, "svg:cairo", "-Gmargin=0", "-Gcompact=true")
        for name in set(names):
            (self.folder / name).unlink()
        for document in svg, compact:
            self.assert_alike(decoded(run(["rsvg-convert"], document)), referring)

    def test_exif_orientation_is_followed(self):
        graph = 'digraph { a [shape=none, label="", image="%s"] }'
        for orientation in range(1, 9):
            name = "turned.png" if orientation == 7 else "turned.jpg"
            exif = Image.Exif()
            exif[0x112] = orientation
            with Image.open(self.folder / "i.jpg") as image:
                image.save(self.folder / name, exif=exif)
            with Image.open(self.folder / name) as image:
                ImageOps.exif_transpose(image).save(self.folder / "upright.png", exif=b"")
            for flag in ("-Grotate=0", "-Grotate=90"):
                upright = self.picture(graph % "upright.png", "png", flag)
                for format in ("png", "pdf", "eps", "svg:cairo"):
                    with self.subTest(orientation, flag=flag, format=format):
                        self.assert_alike(self.picture(graph % name, format, flag), upright)

    def test_with_dpi_a_pixel_stays_a_pixel(self):
        for statement in (
            'a [shape=none, label="", image="i.png"]',
            'label=<<table><tr><td><img src="i.png"/></td></tr></table>>',
        ):
            counts = self.picture("digraph { dpi=300 %s }" % statement, "png").getcolors(1 << 16)
            self.assertIn((40 * 30, (255, 0, 0)), counts)

    def test_clear_pixels_show_what_lies_below_in_postscript(self):
        graph = 'digraph { a [shape=box, style=filled, fillcolor=yellow, label="", image="i.png"] }'
        self.assert_alike(self.picture(graph, "eps"), self.picture(graph, "png"))

    def test_webp_is_sized_for_svg(self):
        with Image.open(self.folder / "i.png") as image:
            for source, lossless in (image, True), (image, False), (image.convert("RGB"), False):
                source.save(self.folder / "i.webp", lossless=lossless)
                svg = self.draw('digraph { a [image="i.webp"] }', "svg")
                self.assertIn(b'href="i.webp" width="60px" height="45px"', svg)

    def test_a_sound_file_that_cannot_be_decoded_is_not_called_damaged(self):
        with Image.open(self.folder / "i.png") as image:
            image.save(self.folder / "i.webp")
        self.saved("a.jpg", run(["jpegtran", "-arithmetic", self.folder / "i.jpg"]))
        for name, cause in ("i.webp", "WebP"), ("a.jpg", "arithmetic coding"):
            status, _, messages = self.drawn_with_messages(f'digraph {{ a [image="{name}"] }}', "png")
            self.assertEqual(status, 1)
            self.assertRegex(messages, f"{cause}.*; convert it to PNG")
            self.assertNotIn("damaged", messages)

    def test_a_damaged_image_is_left_out_with_an_error(self):
        png, gif, jpeg = ((self.folder / f"i.{kind}").read_bytes() for kind in ("png", "gif", "jpg"))
        vast = png[:16] + (60_000).to_bytes(4, "big") * 2 + png[24:]
        for name, data, cause in [
            ("cut.png", png[:-30], "damaged"),
            ("changed.png", png[:-18] + bytes([png[-18] ^ 1]) + png[-17:], "damaged"),
            ("cut.gif", gif[:-30], "damaged"),
            ("cut.jpg", jpeg[:-30], "damaged"),
            ("vast.png", vast, "64000000 pixels"),
        ]:
            self.saved(name, data)
            status, _, messages = self.drawn_with_messages(f'digraph {{ a [image="{name}"] }}', "pdf")
            self.assertEqual(status, 1)
            self.assertRegex(messages, f'"{name}" is left out: .*{cause}')

    def test_an_svg_image_is_left_out_with_an_error(self):
        self.saved("i.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
        status, _, messages = self.drawn_with_messages('digraph { a [image="i.svg"] }', "pdf")
        self.assertEqual(status, 1)
        self.assertIn("convert it to PNG", messages)


class Fonts(PictureTest):
    GRAPH = 'digraph { a [shape=box, fontname="%s", fontsize=24, label="设置を読む한글"] }'

    def test_missing_glyphs_get_one_warning(self):
        for format in ("png", "pdf"):
            status, _, messages = self.drawn_with_messages(
                self.GRAPH % "Helvetica", format, "--system-fonts=false"
            )
            self.assertEqual((status, messages.count("Warning")), (0, 1))
            self.assertIn("--font", messages)

    def test_a_narrow_name_asks_the_viewer_for_a_condensed_font(self):
        self.assertIn(b'font-stretch="condensed"', self.draw(self.GRAPH % "Helvetica-Narrow-Bold", "svg"))
        self.assertNotIn(b"font-stretch", self.draw(self.GRAPH % "Helvetica", "svg"))

    def test_a_users_font_draws_as_in_the_svg(self):
        graph = self.GRAPH % "WenQuanYi Micro Hei"
        svg = self.picture(graph, "svg", "--font", CJK_FONT)
        for format in ("png", "pdf", "eps"):
            with self.subTest(format):
                self.assert_alike(self.picture(graph, format, "--font", CJK_FONT), svg)

    def test_three_ways_supply_a_fallback(self):
        graph = self.GRAPH % "Helvetica"
        png = self.draw(graph, "png", "--font", CJK_FONT)
        self.assertEqual(self.draw(graph, "png", f"-Gfontpath={CJK_FONT.parent}"), png)
        self.assertEqual(self.draw(graph, "png", env={"DOTFONTPATH": str(CJK_FONT.parent)}), png)

    def test_more_glyphs_than_one_subset_holds(self):
        characters = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
        graph = 'digraph { a [label="%s"] }' % "\\n".join(re.findall(".{30}", characters))
        pdf = self.draw(graph, "pdf", "--font", CJK_FONT)
        self.assertEqual("".join(run(["pdftotext", "-", "-"], pdf).decode().split()), characters)
        self.assertLess(len(pdf), 300_000)
        self.assert_alike(*(self.picture(graph, format, "--font", CJK_FONT) for format in ("pdf", "eps")))

    def test_a_damaged_font_is_refused(self):
        self.saved("cut.ttc", CJK_FONT.read_bytes()[:100_000])
        status, output, messages = self.drawn_with_messages("digraph { a }", "png", "--font", "cut.ttc")
        self.assertEqual((status != 0, output), (True, b""))
        self.assertIn('cannot use the font "cut.ttc": the file is cut short', messages)
