// PDF 1.4: one page, with embedded fonts, text that can be searched, and links.

#include "base/utf8.hpp"
#include "render/compress/deflate.hpp"
#include "render/print/print.hpp"
#include "render/print/sheet.hpp"
#include "render/print/syntax.hpp"

namespace sugi::render {
namespace {

constexpr double kPdfUnits = 1000.0 / text::kOutlineUnitsPerEm;

// Numbered objects and the table of where they are.
class PdfFile {
 public:
  PdfFile(Cancellation& cancellation, Buffer& out)
      : cancellation_(cancellation), out_(out), start_(out.size()) {
    out << "%PDF-1.4\n%\xb5\xed\xae\xfb\n";
  }

  int reserve() {
    offsets_.push_back(0);
    return static_cast<int>(offsets_.size());
  }

  void count(std::int64_t steps) { cancellation_.count(steps); }

  Buffer& begin(int object) {
    count(kStepsPerElement);
    offsets_[object - 1] = out_.size() - start_;
    return out_ << object << " 0 obj\n";
  }

  void end() { out_ << "\nendobj\n"; }

  int add(std::string_view value) {
    const int object = reserve();
    begin(object) << value;
    end();
    return object;
  }

  int addStream(std::string_view entries, std::string_view bytes) {
    const int object = reserve();
    begin(object) << "<<" << entries << "/Length " << bytes.size() << ">>\nstream\n"
                  << bytes << "\nendstream";
    end();
    return object;
  }

  int addCompressed(const std::string& entries, std::string_view bytes) {
    scratch_.truncate(0);
    writeZlib(bytes, cancellation_, scratch_);
    return addStream(entries + "/Filter/FlateDecode", scratch_.view());
  }

  void finish(int catalogue, int info) {
    const std::size_t table = out_.size() - start_;
    out_ << "xref\n0 " << offsets_.size() + 1 << "\n0000000000 65535 f \n";
    for (const std::size_t offset : offsets_) {
      const std::string digits = std::to_string(offset);
      out_ << std::string(10 - digits.size(), '0') << digits << " 00000 n \n";
    }
    out_ << "trailer\n<</Size " << offsets_.size() + 1 << "/Root " << catalogue << " 0 R/Info " << info
         << " 0 R>>\nstartxref\n"
         << table << "\n%%EOF\n";
  }

 private:
  Cancellation& cancellation_;
  Buffer& out_;
  std::size_t start_;
  std::vector<std::size_t> offsets_;
  Buffer scratch_;
};

void appendUtf16(std::string_view text, Buffer& out) {
  const auto appendUnit = [&](char32_t unit) {
    out << Hex{static_cast<std::uint8_t>(unit >> 8U)} << Hex{static_cast<std::uint8_t>(unit)};
  };
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = utf8::next(text, at);
    if (character > 0xffff) appendUnit(0xd800 + ((character - 0x10000) >> 10U));
    appendUnit(character > 0xffff ? 0xdc00 + (character & 0x3ffU) : character);
  }
}

int addUnicodeMap(const FontSubset& font, PdfFile& file) {
  constexpr std::size_t kMostPerBlock = 100;
  Buffer map;
  map << "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
         "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n"
         "/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n1 begincodespacerange\n<00> "
         "<ff>\nendcodespacerange\n";
  for (std::size_t first = 0; first < font.glyphs.size(); first += kMostPerBlock) {
    const std::size_t end = std::min(first + kMostPerBlock, font.glyphs.size());
    map << end - first << " beginbfchar\n";
    for (std::size_t i = first; i < end; ++i) {
      map << '<' << Hex{static_cast<std::uint8_t>(kFirstGlyphCode + i)} << "><";
      appendUtf16(font.glyphs[i].typed, map);
      map << ">\n";
    }
    map << "endbfchar\n";
  }
  map << "endcmap CMapName currentdict/CMap defineresource pop end end";
  return file.addStream("", map.view());
}

int addFont(const FontSubset& font, PdfFile& file) {
  constexpr int kSymbolic = 4;
  // Outlines hardly shrink, so they are not worth the time to compress.
  const std::string program = font.file();
  const int programObject = file.addStream("/Length1 " + std::to_string(program.size()), program);
  const int unicodeMap = addUnicodeMap(font, file);

  Buffer entry;
  const Box& box = font.bounds;
  entry << "<</Type/FontDescriptor/FontName/" << font.name << "/Flags " << kSymbolic << "/FontBBox";
  appendArray({box.left * kPdfUnits, box.top * kPdfUnits, box.right * kPdfUnits, box.bottom * kPdfUnits},
              entry);
  entry << "/ItalicAngle 0/Ascent 928/Descent -236/CapHeight 729/StemV 80/FontFile2 " << programObject
        << " 0 R>>";
  const int descriptor = file.add(entry.view());

  entry.truncate(0);
  entry << "<</Type/Font/Subtype/TrueType/BaseFont/" << font.name << "/FontDescriptor " << descriptor
        << " 0 R/ToUnicode " << unicodeMap << " 0 R/FirstChar " << kFirstGlyphCode << "/LastChar "
        << kFirstGlyphCode + font.glyphs.size() - 1 << "/Widths[";
  for (const SubsetGlyph& glyph : font.glyphs) entry << Decimal{glyph.advance * kPdfUnits, 1} << ' ';
  entry << "]>>";
  return file.add(entry.view());
}

int addImage(const Bitmap& bitmap, PdfFile& file) {
  const auto entriesFor = [&](int channels) {
    return "/Subtype/Image/BitsPerComponent 8/Width " + std::to_string(bitmap.width) + "/Height " +
           std::to_string(bitmap.height) +
           (channels == 1 ? "/ColorSpace/DeviceGray" : "/ColorSpace/DeviceRGB");
  };
  if (!bitmap.plainJpeg.empty())
    return file.addStream(entriesFor(bitmap.jpegChannels) + "/Filter/DCTDecode", bitmap.plainJpeg);
  std::string colours;
  std::string alphas;
  for (const scene::Colour pixel : bitmap.pixels) {
    file.count(1);
    colours += {static_cast<char>(pixel.red), static_cast<char>(pixel.green), static_cast<char>(pixel.blue)};
    alphas += static_cast<char>(pixel.alpha);
  }
  std::string entries = entriesFor(3);
  if (alphas.find_first_not_of('\xff') != std::string::npos) {
    entries += "/SMask " + std::to_string(file.addCompressed(entriesFor(1), alphas)) + " 0 R";
  }
  return file.addCompressed(entries, colours);
}

// The same gradient in grey, whose lightness is its opacity.
int addFadeMask(const Shading& shading, const Box& paddedBox, PdfFile& file) {
  const auto grey = [](scene::Colour colour) {
    return scene::Colour{colour.alpha, colour.alpha, colour.alpha};
  };
  Buffer entries;
  entries << "/Subtype/Form/Group<</S/Transparency/CS/DeviceRGB>>/BBox";
  appendArray(paddedBox, entries);
  entries << "/Resources<</Shading<</S";
  appendShading(shading.gradient, grey(shading.from), grey(shading.to), entries);
  entries << ">>>>";
  return file.addStream(entries.view(), "/S sh");
}

std::string resourcesOf(const Sheet& sheet, PdfFile& file) {
  Buffer out;
  out << "<</Font<<";
  for (std::size_t i = 0; i < sheet.fonts.size(); ++i)
    out << "/F" << i << ' ' << addFont(sheet.fonts[i], file) << " 0 R";
  out << ">>/XObject<<";
  for (std::size_t i = 0; i < sheet.images.size(); ++i)
    out << "/I" << i << ' ' << addImage(*sheet.images[i], file) << " 0 R";
  out << ">>/Shading<<";
  for (std::size_t i = 0; i < sheet.shadings.size(); ++i) {
    file.count(kStepsPerElement);
    appendShading(sheet.shadings[i].gradient, sheet.shadings[i].from, sheet.shadings[i].to, out << "/S" << i);
  }
  out << ">>/ExtGState<<";
  for (const int alpha : sheet.fillAlphas)
    out << "/A" << alpha << "<</ca " << Decimal{alpha / 255.0, 3} << ">>";
  for (const int alpha : sheet.strokeAlphas)
    out << "/B" << alpha << "<</CA " << Decimal{alpha / 255.0, 3} << ">>";
  for (std::size_t i = 0; i < sheet.shadings.size(); ++i) {
    if (!sheet.shadings[i].fades()) continue;
    const int mask = addFadeMask(sheet.shadings[i], sheet.frame.page.paddedBox(), file);
    out << "/M" << i << "<</SMask<</S/Luminosity/G " << mask << " 0 R>>>>";
  }
  out << ">>>>";
  return out.take();
}

std::string annotationsOf(const Sheet& sheet, PdfFile& file) {
  Buffer list;
  list << '[';
  for (const PageLink& link : sheet.links) {
    const int object = file.reserve();
    Buffer& out = file.begin(object);
    appendArray(link.box, out << "<</Subtype/Link/Border[0 0 0]/Rect");
    appendUri(link.href, out << "/A<</S/URI/URI");
    out << ">>>>";
    file.end();
    list << object << " 0 R ";
  }
  list << ']';
  return list.take();
}

}  // namespace

void writePdf(const scene::Scene& scene, const Context& context, Buffer& out) {
  const Sheet sheet(scene, Dialect::Pdf, context);
  PdfFile file(context.cancellation, out);
  const int pages = file.reserve();
  const int page = file.reserve();

  // Doxygen searches the file as text for the media box, spelt just so. It comes before any binary data.
  file.begin(pages) << "<</Type/Pages/Count 1/Kids[" << page << " 0 R]\n/MediaBox [ 0 0 "
                    << sheet.frame.columns() << ' ' << sheet.frame.rows() << " ]\n>>";
  file.end();
  const int content = file.addCompressed("", sheet.content.view());
  const std::string resources = resourcesOf(sheet, file);
  const std::string annotations = annotationsOf(sheet, file);
  file.begin(page) << "<</Type/Page/Parent " << pages << " 0 R/Contents " << content << " 0 R/Resources"
                   << resources << "/Annots" << annotations << ">>";
  file.end();
  const int catalogue = file.add("<</Type/Catalog/Pages " + std::to_string(pages) + " 0 R>>");
  const int info = file.add("<</Producer(sugi)>>");
  file.finish(catalogue, info);
}

}  // namespace sugi::render
