// PostScript and EPS: seven-bit text, with the fonts embedded as Type 42. Gradients and images need level 3.

#include "base/big_endian.hpp"
#include "render/compress/deflate.hpp"
#include "render/print/print.hpp"
#include "render/print/sheet.hpp"
#include "render/print/syntax.hpp"

namespace sugi::render {
namespace {

constexpr std::string_view kPostScriptProlog = R"(%%BeginProlog
/sugi 64 dict def sugi begin
/m /moveto load def /l /lineto load def /c /curveto load def /h /closepath load def
/q /gsave load def /Q /grestore load def /W /clip load def /n /newpath load def
/w /setlinewidth load def /d /setdash load def /M /setmiterlimit load def
/cm {6 array astore concat} bind def
/re {4 2 roll moveto exch dup 0 rlineto exch 0 exch rlineto neg 0 rlineto closepath} bind def
/fillColour [0 0 0] def /strokeColour [0 0 0] def
/rg {fillColour astore pop} bind def /RG {strokeColour astore pop} bind def
/useFill {fillColour aload pop setrgbcolor} bind def
/f {useFill fill} bind def /S {strokeColour aload pop setrgbcolor stroke} bind def /B {q f Q S} bind def
/BT {gsave useFill} bind def /ET /grestore load def /Tm {cm 0 0 moveto} bind def
/Tf {/fontSize exch def load fontSize scalefont /font exch def} bind def
/TJ {font setfont {dup type /stringtype eq {show} {fontSize mul -1000 div 0 rmoveto} ifelse} forall} bind def
/sh {load shfill} bind def /Do {load exec} bind def
/pdfmark where {pop} {/pdfmark /cleartomark load def} ifelse
end
%%EndProlog
)";

// Programs that know the Adobe Glyph List get the text back from these names.
void appendGlyphName(const FontSubset& font, std::size_t glyph, Buffer& out) {
  const char32_t character = font.glyphs[glyph].character;
  out << (character > 0xffff ? "/u" : "/uni");
  for (int digit = character > 0xfffff ? 5 : character > 0xffff ? 4 : 3; digit >= 0; --digit) {
    out << "0123456789ABCDEF"[(character >> (4 * digit)) & 15U];
  }
  if (font.glyphs[glyph].isLigature) out << '.' << glyph;
}

void defineFont(const FontSubset& font, std::size_t index, Buffer& out) {
  constexpr std::size_t kNamesPerLine = 8, kBytesPerLine = 48;
  out << "/F" << index << " /" << font.name << " <</FontType 42/FontName/" << font.name
      << "/PaintType 0/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 0 0]\n/Encoding[" << kFirstGlyphCode
      << "{/.notdef}repeat";
  for (std::size_t i = 0; i < font.glyphs.size(); ++i) {
    appendGlyphName(font, i, out << (i % kNamesPerLine == 0 ? "\n" : ""));
  }
  out << ' ' << 256 - kFirstGlyphCode - font.glyphs.size() << "{/.notdef}repeat]\n/CharStrings<</.notdef 0";
  for (std::size_t i = 0; i < font.glyphs.size(); ++i) {
    appendGlyphName(font, i, out << (i % kNamesPerLine == 0 ? "\n" : ""));
    out << ' ' << i + 1;
  }
  out << ">>\n/sfnts[<";
  const std::string file = font.file();
  for (std::size_t i = 0; i < file.size(); ++i) {
    if (i % kBytesPerLine == 0) out << '\n';
    out.put(Hex{static_cast<std::uint8_t>(file[i])});
  }
  out << "00>]\n>> definefont def\n";
}

// Each line starts with a space, so that none looks like a comment.
void appendAscii85(std::string_view bytes, Cancellation& cancellation, Buffer& out) {
  constexpr std::size_t kGroupsPerLine = 16;
  for (std::size_t at = 0; at < bytes.size(); at += 4) {
    if (at % (4 * kGroupsPerLine) == 0) out << "\n ";
    cancellation.count();
    char digits[5];
    std::uint32_t group = uint32At(bytes, at);
    for (int digit = 4; digit >= 0; --digit, group /= 85) digits[digit] = static_cast<char>('!' + group % 85);
    out.append(digits, std::min<std::size_t>(5, bytes.size() - at + 1));
  }
  out << "~>\n";
}

// Such a pixel is masked, so that an icon leaves what lies around it in sight.
bool isClear(scene::Colour pixel) { return pixel.alpha < 32; }

void defineImage(const Bitmap& bitmap, std::size_t index, scene::Colour paper, Cancellation& cancellation,
                 Buffer& out) {
  const bool isJpeg = !bitmap.plainJpeg.empty();
  const bool isGrey = isJpeg && bitmap.jpegChannels == 1;
  const bool isMasked = std::any_of(bitmap.pixels.begin(), bitmap.pixels.end(), isClear);
  Buffer compressed;
  if (!isJpeg) {
    std::string samples;
    for (const scene::Colour pixel : bitmap.pixels) {
      cancellation.count();
      const scene::Colour seen = flattened(pixel, paper);
      if (isMasked) samples += isClear(pixel) ? '\xff' : '\0';
      samples += {static_cast<char>(seen.red), static_cast<char>(seen.green), static_cast<char>(seen.blue)};
    }
    writeZlib(samples, cancellation, compressed);
  }
  const auto openDictionary = [&](bool oneChannel) {
    out << "<</ImageType 1/BitsPerComponent 8/Width " << bitmap.width << "/Height " << bitmap.height
        << (oneChannel ? "/Decode[0 1]" : "/Decode[0 1 0 1 0 1]") << "/ImageMatrix[" << bitmap.width
        << " 0 0 " << -bitmap.height << " 0 " << bitmap.height << "]\n";
  };
  out << "/D" << index << " currentfile /ASCII85Decode filter /ReusableStreamDecode filter";
  appendAscii85(isJpeg ? bitmap.plainJpeg : compressed.view(), cancellation, out);
  out << "def\n/I" << index << " {D" << index << " 0 setfileposition "
      << (isGrey ? "/DeviceGray" : "/DeviceRGB") << " setcolorspace\n";
  if (isMasked) {
    out << "<</ImageType 3/InterleaveType 1/MaskDict";
    openDictionary(true);
    out << ">>/DataDict";
  }
  openDictionary(isGrey);
  out << "/DataSource D" << index << (isJpeg ? " /DCTDecode" : " /FlateDecode") << " filter>>"
      << (isMasked ? ">>" : "") << " image} def\n";
}

void defineResources(const Sheet& sheet, Cancellation& cancellation, Buffer& out) {
  for (std::size_t i = 0; i < sheet.fonts.size(); ++i) defineFont(sheet.fonts[i], i, out);
  for (std::size_t i = 0; i < sheet.images.size(); ++i)
    defineImage(*sheet.images[i], i, sheet.paper, cancellation, out);
  for (std::size_t i = 0; i < sheet.shadings.size(); ++i) {
    cancellation.count(kStepsPerElement);
    appendShading(sheet.shadings[i].gradient, sheet.shadings[i].from, sheet.shadings[i].to,
                  out << "/S" << i << ' ');
    out << " def\n";
  }
}

void appendBoundingBox(std::string_view comment, const Frame& frame, Buffer& out) {
  const std::int64_t left = nearest(frame.margin.width * frame.zoom);
  const std::int64_t bottom = nearest(frame.margin.height * frame.zoom);
  out << comment << left << ' ' << bottom << ' ' << frame.columns() - left << ' ' << frame.rows() - bottom
      << '\n';
}

void writeDocument(const Sheet& sheet, bool encapsulated, Cancellation& cancellation, Buffer& out) {
  out << "%!PS-Adobe-3.0" << (encapsulated ? " EPSF-3.0" : "")
      << "\n%%Creator: sugi\n%%LanguageLevel: " << (sheet.images.empty() && sheet.shadings.empty() ? 2 : 3)
      << "\n%%DocumentData: Clean7Bit\n%%Pages: 1\n";
  appendBoundingBox("%%BoundingBox: ", sheet.frame, out);
  out << "%%EndComments\n" << kPostScriptProlog;
  if (!encapsulated) {
    // A document that includes this one, as Doxygen's LaTeX does, has redefined showpage and keeps its paper.
    out << "%%BeginSetup\n/showpage where {systemdict eq {<</PageSize[" << sheet.frame.columns() << ' '
        << sheet.frame.rows() << "]>> {setpagedevice} stopped {pop} if} if} if\n%%EndSetup\n";
  }
  out << "%%Page: 1 1\n";
  appendBoundingBox("%%PageBoundingBox: ", sheet.frame, out);
  out << "save sugi begin\n";
  defineResources(sheet, cancellation, out);
  out << "q\n" << sheet.content.view() << "Q\n";
  for (const PageLink& link : sheet.links) {
    cancellation.count(kStepsPerElement);
    appendArray(link.box, out << "[/Subtype/Link/Border[0 0 0]/Rect");
    appendUri(link.href, out << "/Action<</Subtype/URI/URI\n");
    out << ">>/ANN pdfmark\n";
  }
  out << "end restore showpage\n%%Trailer\n%%EOF\n";
}

}  // namespace

void writePostScript(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeDocument(Sheet(scene, Dialect::PostScript, context), false, context.cancellation, out);
}

void writeEps(const scene::Scene& scene, const Context& context, Buffer& out) {
  writeDocument(Sheet(scene, Dialect::PostScript, context), true, context.cancellation, out);
}

}  // namespace sugi::render
