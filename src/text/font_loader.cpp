#include "text/font_loader.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/big_endian.hpp"
#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "text/opentype.hpp"

namespace sugi::text {
namespace {

constexpr std::size_t kLongestFaceName = 128;  // bytes
constexpr std::size_t kLongestPostScriptName = 63;
constexpr std::size_t kMostFaceNames = 64;

std::string plainPostScriptName(std::string name) {
  std::erase_if(name, [](char c) { return !ascii::isLetter(c) && !ascii::isDigit(c) && c != '-'; });
  return name.empty() ? "Unnamed" : name.substr(0, kLongestPostScriptName);
}

FaceNames readNames(std::string_view bytes, const SoundFace& face, std::string_view fileName) {
  constexpr std::uint32_t kFamily = 1, kFull = 4, kPostScript = 6, kTypographicFamily = 16, kMacintosh = 1;
  FaceNames names;
  const std::string_view table = findTable(bytes, face.start, "name");
  for (std::uint32_t i = 0; i < uint16At(table, 2) && names.all.size() < kMostFaceNames; ++i) {
    const std::uint32_t record = 6 + 12 * i;
    const std::uint32_t kind = uint16At(table, record + 6);
    const std::size_t start = uint16At(table, 4) + uint16At(table, record + 10);
    if (kind != kFamily && kind != kFull && kind != kPostScript && kind != kTypographicFamily) continue;
    if (start >= table.size()) continue;
    const auto raw =
        table.substr(start, std::min<std::size_t>(uint16At(table, record + 8), kLongestFaceName));
    const bool narrow = uint16At(table, record) == kMacintosh;
    names.all.push_back(utf8::decode(raw, narrow ? utf8::Encoding::Latin1 : utf8::Encoding::Utf16Big).text);
    if (kind == kPostScript) names.postScript = names.all.back();
  }
  names.postScript = plainPostScriptName(names.postScript);

  const std::string_view baseName = fileName.substr(fileName.find_last_of("/\\") + 1);
  names.all.emplace_back(baseName);
  names.all.emplace_back(baseName.substr(0, baseName.rfind('.')));

  const std::uint32_t style = uint16At(findTable(bytes, face.start, "head"), 44);
  const std::string_view metrics = findTable(bytes, face.start, "OS/2");
  names.weight = (style & 1U) != 0 ? 700 : 400;
  if (const std::uint32_t weight = uint16At(metrics, 4); weight >= 100 && weight <= 1000)
    names.weight = static_cast<int>(weight);
  if (const std::uint32_t width = uint16At(metrics, 6); width >= 1 && width <= 9)
    names.width = static_cast<int>(width);
  names.bold = (style & 1U) != 0 || names.weight >= 600;
  names.italic = (style & 2U) != 0;
  return names;
}

class LoadedFace final : public UserFace {
 public:
  LoadedFace(const FontFile& file, const SoundFace& face, std::string_view fileName)
      : owner_(file.owner), file_(file.bytes, face), names_(readNames(file.bytes, face, fileName)) {}

  [[nodiscard]] const FaceNames& names() const override { return names_; }
  [[nodiscard]] const OpenType& file() const override { return file_; }
  [[nodiscard]] std::optional<double> advance(char32_t character) const override {
    const int glyph = file_.glyphOf(character);
    return glyph == 0 ? std::nullopt : std::optional(file_.advance(glyph));
  }
  [[nodiscard]] double kerning(char32_t left, char32_t right) const override {
    return file_.kerning(left, right);
  }

 private:
  std::shared_ptr<const void> owner_;  // shared by the faces of a collection
  OpenType file_;
  FaceNames names_;
};

}  // namespace

std::vector<SharedFace> loadFaces(std::string bytes, std::string_view fileName) {
  const auto shared = std::make_shared<const std::string>(std::move(bytes));
  return loadFaces({*shared, shared}, fileName, GlyphCheck::Now);
}

std::vector<SharedFace> loadFaces(const FontFile& file, std::string_view fileName, GlyphCheck check) {
  std::vector<SharedFace> faces;
  try {
    for (const SoundFace& face : checkFont(file.bytes)) {
      if (face.trueType && check == GlyphCheck::Now) checkAllGlyphs(*face.trueType);
      faces.push_back(std::make_shared<LoadedFace>(file, face, fileName));
    }
  } catch (const Refusal& refusal) {
    throw Refusal("cannot use the font " + quoted(fileName) + ": " + refusal.message);
  }
  return faces;
}

}  // namespace sugi::text
