"""Characters that the built-in fonts lack come from the fonts of the machine."""

import io
import os
import re
from pathlib import Path

from fontTools.pens.statisticsPen import StatisticsPen
from fontTools.ttLib import TTFont
from made_fonts import COLOURS, outline_font, picture_font
from PIL import ImageChops, ImageFont, ImageOps, ImageStat
from test_pictures import CJK_FONT, PictureTest, decoded, difference, run

FONTS = Path("/usr/share/fonts")
NOTO_CJK = sorted(FONTS.glob("opentype/noto/Noto*CJK-*.ttc"))
NOTO_SANS_CJK = FONTS / "opentype/noto/NotoSansCJK-Regular.ttc"
EMOJI = FONTS / "truetype/noto/NotoColorEmoji.ttf"
ROBOTO = FONTS / "truetype/roboto"
JOINER = "\u200d"


def node(label, font="Helvetica", size=24):
    quoted = label if label.startswith("<") else f'"{label}"'
    return f'digraph {{ a [shape=none, URL=a, fontname="{font}", fontsize={size}, label={quoted}] }}'


def ink(picture):
    return ImageOps.invert(picture.convert("L"))


def inked(picture):
    return picture.crop(ink(picture).point(lambda value: 255 * (value > 128)).getbbox())


def moments(font, name):
    """The area, centre and spread of a glyph's ink, in ems."""
    glyphs, em = font.getGlyphSet(), font["head"].unitsPerEm
    pen = StatisticsPen(glyphs)
    glyphs[name].draw(pen)
    return abs(pen.area) / em**2, *(
        value / em for value in (pen.meanX, pen.meanY, pen.stddevX, pen.stddevY)
    )


class FontTest(PictureTest):
    def install(self, *fonts, **made):
        """Makes these the only fonts of the machine."""
        folder = self.folder / f"installed{len(os.listdir(self.folder))}"
        (folder / "within").mkdir(parents=True)
        for font in fonts:
            (folder / "within" / font.name).symlink_to(font)
        for name, data in made.items():
            (folder / f"{name}.otf").write_bytes(data)
        os.environ["SUGI_SYSTEM_FONTS"] = str(folder)
        self.addCleanup(os.environ.pop, "SUGI_SYSTEM_FONTS", None)

    def text_of(self, graph):
        return re.sub(
            "[\u202a-\u202e]", "", run(["pdftotext", "-", "-"], self.draw(graph, "pdf")).decode()
        ).strip()

    def fonts_of(self, graph, *flags):
        names = re.findall(rb"/BaseFont/\w+\+([\w-]+)", self.draw(graph, "pdf", *flags))
        return {name.decode() for name in names}


class Search(FontTest):
    def test_the_usual_folders_need_no_set_up(self):
        self.assertIn("NotoColorEmoji", self.fonts_of(node("設定 한글 🌱")))

    def test_the_users_own_folder_is_searched(self):
        (self.folder / ".local/share/fonts").mkdir(parents=True)
        self.saved(".local/share/fonts/made.OTF", outline_font())
        pdf = self.draw(node("杉", "Made Outlines"), "pdf", env={"HOME": str(self.folder)})
        self.assertIn(b"+MadeOutlines", pdf)

    def test_sizes_do_not_depend_on_them(self):
        graph = node("設定 한글 ｶﾅ 🌱 🇯🇵 ไทย", "Noto Sans CJK JP")
        flags = "-Tcmapx", "-Tjson", "-Txdot", "-Tpng", "-q"
        with_fonts = self.draw(graph, "svg", *flags).split(b"\x89PNG")
        self.install()
        without = self.draw(graph, "svg", *flags).split(b"\x89PNG")
        self.assertEqual(with_fonts[0], without[0])
        self.assertEqual(with_fonts[1][:20], without[1][:20])
        self.assertNotEqual(with_fonts[1], without[1])

    def test_the_flag_turns_them_off(self):
        off = self.drawn_with_messages(node("設定"), "png", "--system-fonts=false")
        self.install()
        self.assertEqual(off, self.drawn_with_messages(node("設定"), "png"))
        self.assertIn('no font has "設"', off[2])

    def test_the_named_family_comes_first(self):
        self.install(*NOTO_CJK, CJK_FONT)
        for name, found in [
            ("Helvetica", "NotoSansCJKsc-Regular"),
            ("Times-Bold", "NotoSerifCJKsc-Bold"),
            ("WenQuanYi Micro Hei", "WenQuanYiMicroHei"),
            ("文泉驿微米黑", "WenQuanYiMicroHei"),
            ("Absent, Noto Sans CJK TC Bold", "NotoSansCJKtc-Bold"),
        ]:
            self.assertEqual(self.fonts_of(node("骨", name)), {found})

    def test_kana_and_hangul_tell_the_region(self):
        self.install(NOTO_SANS_CJK)
        self.assertEqual(self.fonts_of(node("骨の")), {"NotoSansCJKjp-Regular"})
        self.assertEqual(self.fonts_of(node("骨한")), {"NotoSansCJKkr-Regular"})

    def test_damaged_fonts_and_circles_of_links_are_passed_over(self):
        self.install(a=b"junk", b=b"", c=outline_font()[:300], d=outline_font())
        Path(os.environ["SUGI_SYSTEM_FONTS"], "within/again").symlink_to("..")
        self.assertEqual(self.fonts_of(node("杉")), {"MadeOutlines"})

    def test_the_flag_measures_with_the_named_family(self):
        self.install(ROBOTO)
        graph = node("<Wide <b>bold</b> <i>slanted</i>>", "Roboto")
        self.assertEqual(self.fonts_of(graph), {"SugiSans", "SugiSans-Bold", "SugiSans-Italic"})
        found = self.fonts_of(graph, "--system-fonts")
        self.assertEqual(found, {"Roboto-Regular", "Roboto-Bold", "Roboto-Italic"})
        line = "Hamburgefonstiv " * 3
        width = ImageFont.truetype(str(next(ROBOTO.rglob("Roboto-Regular.ttf"))), 2400).getlength(line) / 100
        plain = self.draw(node(line, "Roboto"), "plain", "--system-fonts", "-Nmargin=0")
        self.assertAlmostEqual(float(plain.split()[2]) * 72, width, delta=width / 50)

    def test_font_paths_are_searched_with_their_subfolders(self):
        self.install()
        graph = node("<a <b>b</b>>", "Roboto")
        self.assertEqual(self.fonts_of(graph, f"-Gfontpath={ROBOTO}"), {"Roboto-Regular", "Roboto-Bold"})
        pdf = self.draw(node("骨"), "pdf", env={"DOTFONTPATH": str(FONTS / "opentype"), **os.environ})
        self.assertRegex(pdf, rb"\+NotoSansCJK..-Regular")

    def test_a_confined_graph_follows_no_link_out_of_its_folder(self):
        self.install()
        (self.folder / "public").mkdir()
        (self.folder / "public/out").symlink_to(ROBOTO)
        flags = node("a", "Roboto"), "-Gfontpath=public"
        self.assertEqual(self.fonts_of(*flags), {"Roboto-Regular"})
        self.assertEqual(self.fonts_of(*flags, "--file-path=public"), {"SugiSans"})


class Glyphs(FontTest):
    def test_cff_outlines_are_those_that_fonttools_reads(self):
        self.install(NOTO_SANS_CJK)
        source = TTFont(NOTO_SANS_CJK, fontNumber=0)
        codes = [*range(0x3041, 0x3094), *range(0x4E00, 0x9F00, 97), *range(0xAC00, 0xD7A0, 199)]
        pdf = self.draw(node("".join(map(chr, codes))), "pdf")
        subsets = [
            TTFont(io.BytesIO(pdf[found.end() :][: int(found[1])]))
            for found in re.finditer(rb"/Length1 (\d+).*?stream\n", pdf, re.S)
        ]
        embedded = [(subset, name) for subset in subsets for name in subset.getGlyphOrder()[1:]]
        self.assertEqual(len(embedded), len(codes))
        for code, glyph in zip(codes, embedded):
            for drawn, expected in zip(moments(*glyph), moments(source, source.getBestCmap()[code])):
                self.assertAlmostEqual(drawn, expected, delta=0.003, msg=chr(code))

    def test_cff_text_looks_alike_in_every_format(self):
        self.install(*NOTO_CJK)
        graph = node("設定を読む한글", "Noto Sans CJK JP")
        for format in ("png", "pdf", "eps"):
            self.assert_alike(self.picture(graph, format), self.picture(graph, "svg"))

    def test_pdf_holds_only_the_glyphs_in_use_and_can_be_searched(self):
        self.install(*NOTO_CJK, EMOJI)
        label = f"設定を読む 한글 🌱 👩{JOINER}💻 🇯🇵"
        self.assertEqual(self.text_of(node(label)), label)
        pdf = self.draw(node(label), "pdf")
        run(["qpdf", "--check", self.saved("a.pdf", pdf)])
        self.assertLess(len(pdf), 50_000)

    def test_arabic_is_extracted_as_it_was_typed(self):
        for label in "كتاب", "السلام عليكم", "لأن لا", "پنجره", "\ufedb\u0643\u0643":
            self.assertEqual(self.text_of(node(label)), label)
        self.assert_alike(*(self.picture(node("السلام"), format) for format in ("pdf", "png")))

    def test_a_missing_style_is_made_from_the_regular_one(self):
        self.install(made=outline_font())
        plain, bold, italic = (
            inked(self.picture(node("杉", name, 75), "png"))
            for name in ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique")
        )
        self.assertEqual([plain.size, bold.size], [(100, 70), (104, 72)])
        self.assertAlmostEqual(italic.width, 114, delta=1)

    def test_wide_glyphs_are_narrowed_to_their_room(self):
        self.install(made=outline_font(advance=2000))
        for format in ("png", "pdf"):
            drawn = inked(self.picture(node("杉林", size=75), format))
            self.assertAlmostEqual(drawn.width, 200, delta=1)
            self.assertAlmostEqual(drawn.height, 70, delta=1)

    def test_emoji_and_their_sequences_show_in_every_format(self):
        for table in "CBDT", "sbix":
            self.install(made=picture_font(table))
            for label, names in ("🌱🌳", {"seedling", "tree"}), (f"🌱{JOINER}🌳", {"joined"}):
                for format in ("png", "gif", "pdf", "eps"):
                    with self.subTest(table, label=label, format=format):
                        counts = self.picture(node(label, size=30), format, "-Grotate=90").getcolors(1 << 16)
                        seen = {colour for count, colour in counts if 38**2 <= count <= 41**2}
                        self.assertEqual(seen - {(255, 255, 255)}, {COLOURS[name] for name in names})

    def test_real_emoji_look_alike_in_every_format(self):
        self.install(EMOJI)
        graph = node("a🌱 👍🏽\\n🇯🇵b").replace("shape=none", "style=filled, fillcolor=skyblue")
        for format in ("pdf", "eps"):
            self.assert_alike(self.picture(graph, format), self.picture(graph, "png"))

    def test_real_sequences_are_one_picture(self):
        self.install(EMOJI)
        for label in "👍🏽", f"👩{JOINER}💻", "🇯🇵", "1\ufe0f\u20e3", f"❤\ufe0f{JOINER}🔥":
            self.assertEqual(self.draw(node(label), "pdf").count(b"/DeviceRGB"), 1, label)
        self.assertGreater(difference(*(self.picture(node(label), "png") for label in ("👍", "👍🏿"))), 60)

    def test_smileys_are_in_colour_only_beside_other_emoji(self):
        self.install(EMOJI)
        self.assertEqual(self.fonts_of(node("😀")), {"SugiSans"})
        self.assertEqual(self.fonts_of(node("😀🌱")), {"NotoColorEmoji"})

    def test_an_added_font_may_have_pictures(self):
        self.install()
        picture = decoded(self.draw(node("🌱"), "png", "--font", EMOJI))
        red, green, _ = picture.split()
        self.assertGreater(ImageStat.Stat(ImageChops.subtract(green, red)).extrema[0][1], 30)

    def test_a_script_that_needs_shaping_is_legible_and_warns(self):
        self.install(FONTS / "truetype/lohit-devanagari")
        status, pdf, messages = self.drawn_with_messages(node("कि", size=75), "pdf")
        self.assertEqual((status, messages.count("letter by letter")), (0, 1))
        self.assertEqual(run(["pdftotext", "-", "-"], pdf).decode().strip(), "कि")
        self.assert_alike(
            *(inked(self.picture(node("कि", "Lohit Devanagari"), to, "-q")) for to in ("png", "svg"))
        )
