"""An image that would take too long to decode, or cannot be drawn, is left out with an error."""

import struct
import subprocess
import zlib

from test_command_line import SUGI, InFolder
from test_limits import cap


def png(width, height, data):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def zeros(mebibytes):
    packer = zlib.compressobj()
    first, later = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (mebibytes - 1) + packer.flush()


def progressive_jpeg(side, scans, table=b"\0\1" + bytes(16)):
    def segment(marker, body):
        return bytes([255, marker]) + struct.pack(">H", len(body) + 2) + body

    tables = segment(0xDB, b"\0" + b"\1" * 64) + segment(0xC4, table)
    frame = segment(0xC2, struct.pack(">BHH", 8, side, side) + b"\1\1\x11\0")
    return b"\xff\xd8" + tables + frame + (segment(0xDA, b"\1\1\0\0\0\0") + b"\0") * scans + b"\xff\xd9"


def gif(repeats):
    """One pixel by its size. Each code is a pixel longer than the last, and then the longest is repeated."""
    codes = [(4, 3), (0, 3)] + [(code, code.bit_length()) for code in range(6, 4096)]
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in codes + [(4095, 12)] * repeats + [(5, 12)])
    data = bytes(int(bits[at : at + 8][::-1], 2) for at in range(0, len(bits), 8))
    blocks = b"".join(
        bytes([len(data[at : at + 255])]) + data[at : at + 255] for at in range(0, len(data), 255)
    )
    return b"GIF89a\1\0\1\0\x80\0\0" + bytes(6) + b",\0\0\0\0\1\0\1\0\0\2" + blocks + b"\0;"


class Images(InFolder):
    def drawn(self, statements, *flags):
        text = f"digraph {{ {statements} }}".encode()
        command = [SUGI, *(flags or ["-Tpng"])]
        return subprocess.run(
            command, input=text, cwd=self.folder, capture_output=True, preexec_fn=cap, timeout=120
        )

    def showing(self, file, *flags):
        (self.folder / "image").write_bytes(file)
        return self.drawn("a [image=image]", *flags)

    def test_decoding_is_bounded(self):
        for file, cause in [
            (png(60000, 60000, zeros(1)), "its size"),
            (png(1, 1, zeros(2000)), "what it unpacks to"),
            (gif(20000), "what it unpacks to"),
            (progressive_jpeg(4000, 1000), "its many scans"),
        ]:
            with self.subTest(file[:4]):
                done = self.showing(file)
                self.assertRegex(done.stderr.decode(), f"Error: .*left out: {cause} .*limit: imagePixels")
                self.assertEqual([done.returncode, done.stdout], [1, self.drawn("a").stdout])

    def test_a_file_that_would_mislead_the_decoder_is_damaged(self):
        table = bytes(15) + b"\xff\xff" + bytes(510)
        vast_last_chunk = png(1, 1, zlib.compress(bytes(2)))[:-12] + b"\x70\0\0\0IDAT"
        for file in progressive_jpeg(8, 1, table), vast_last_chunk:
            done = self.showing(file)
            self.assertIn(b"the file is damaged", done.stderr)
            self.assertEqual(done.returncode, 1)

    def test_a_little_excess_is_drawn(self):
        for file in png(1, 1, zlib.compress(bytes(500))), gif(0), progressive_jpeg(8, 1000):
            done = self.showing(file)
            self.assertEqual([done.returncode, done.stderr], [0, b""])

    def test_the_map_matches_a_picture_that_lacks_an_image(self):
        self.write("icon.svg", '<svg width="300" height="300"/>')
        flags = "-Tpng", "-og.png", "-Tcmapx"
        done = self.drawn('a [URL=x image="icon.svg"]', *flags)
        self.assertIn(b"convert it to PNG", done.stderr)
        self.assertEqual([done.returncode, done.stdout], [1, self.drawn("a [URL=x]", *flags).stdout])

    def test_painting_is_bounded(self):
        done = self.drawn('dpi=50000 a [peripheries=90 penwidth=900 color="#0000ff08"]')
        self.assertIn(b"limit: paintSteps", done.stderr)
        self.assertEqual([done.returncode, done.stdout], [1, b""])

    def test_data_formats_drop_script_links(self):
        for flag, kept in ("-Tjson", False), ("-Txdot", False), ("-Tdot_json", False), ("-Tdot", True):
            done = self.drawn('a [URL="javascript:hit"]', flag)
            self.assertEqual([b":hit" in done.stdout, done.stderr.count(b"is dropped")], [kept, 1], flag)
