#include "text/font_catalogue.hpp"

#include <algorithm>
#include <limits>

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"
#include "text/font_loader.hpp"
#include "text/font_names.hpp"
#include "text/opentype.hpp"
#include "text/unicode_width.hpp"

namespace sugi::text {
namespace {

// How the files of the usual fonts begin on Linux, macOS and Windows, the best first. Most searches end in
// these and open no others.
constexpr std::string_view kEmojiFiles = "notocoloremoji applecoloremoji twemoji seguiemj";
constexpr std::string_view kSerifCjkFiles = "notoserifcjk sourcehanserif";
constexpr std::string_view kSansCjkFiles = "notosanscjk sourcehansans";
constexpr std::string_view kRegionFiles[] = {
    "notosanssc pingfang hiraginosansgb stheiti msyh simsun wqymicrohei wqyzenhei",
    "notosansjp \u30d2\u30e9 yugoth meiryo msgothic ipaexg ipag takao vlgothic",
    "notosanskr applesdgothicneo malgun nanumgothic"};
constexpr std::string_view kLastCjkFiles = "droidsansfallback";

bool isEastAsian(char32_t character) {
  return (character >= 0x1100 && character <= 0x11ff) || (character >= 0x2460 && character <= 0x24ff) ||
         (character >= 0x2e80 && character <= 0xd7ff) || (character >= 0xf900 && character <= 0xfaff) ||
         (character >= 0xfe30 && character <= 0xffef) || (character >= 0x20000 && character <= 0x3ffff);
}

std::vector<std::string_view> usualFiles(char32_t character, bool serif, Region region) {
  if (!isEastAsian(character)) return {mayBeEmoji(character) || character == 0x20e3 ? kEmojiFiles : ""};
  const auto filesOf = [](Region one) { return kRegionFiles[static_cast<int>(one)]; };
  return {serif ? kSerifCjkFiles : "", kSansCjkFiles,           filesOf(region), filesOf(Region::Chinese),
          filesOf(Region::Japanese),   filesOf(Region::Korean), kSerifCjkFiles,  kLastCjkFiles};
}

bool hasSerifs(const Font& font) {
  return font.face < kBuiltinFaces &&
         (familyOf(font.face) == Family::Serif || familyOf(font.face) == Family::NarrowSerif);
}

}  // namespace

struct FontCatalogue::Wish {
  std::optional<char32_t> character;
  bool bold = false;
  bool italic = false;
  bool serif = false;
  Region region = Region::Chinese;
};

FontCatalogue::Face FontCatalogue::described(SharedFace face) {
  const FontKey name(face->names().postScript);
  const auto isFor = [&](const std::string& code) {
    return name.has("cjk" + code) || name.has("sans" + code);
  };
  Face result{std::move(face), name.has("serif"), name.has("mono") || name.has("unifont")};
  if (isFor("sc")) result.region = Region::Chinese;
  if (isFor("jp")) result.region = Region::Japanese;
  if (isFor("kr")) result.region = Region::Korean;
  return result;
}

SharedFace FontCatalogue::best(const Faces& faces, const Wish& wish) {
  SharedFace found;
  int least = std::numeric_limits<int>::max();
  for (const Face* candidate : faces) {
    const OpenType& file = candidate->face->file();
    const int distance = (file.hasPictures() ? 0 : 20'000) + (candidate->lastResort ? 10'000 : 0) +
                         candidate->face->names().distanceTo(wish.bold, wish.italic) +
                         (candidate->serif != wish.serif ? 20 : 0) +
                         (candidate->region != wish.region ? 10 : 0);
    if (distance >= least) continue;
    if (wish.character) {
      const int glyph = file.glyphOf(*wish.character);
      if (glyph == 0 || !file.canDraw(glyph)) continue;
    }
    found = candidate->face;
    least = distance;
  }
  return found;
}

void FontCatalogue::listFiles() {
  if (files_) return;
  std::vector<File> files;
  for (std::string& path : list_()) {
    std::string key(FontKey(std::string_view(path).substr(path.find_last_of("/\\") + 1)).view());
    files.push_back({std::move(path), std::move(key)});
  }
  files_ = std::move(files);
}

void FontCatalogue::appendFaces(File& file, Faces& faces) {
  if (!file.faces) {
    const FontFile opened = open_(file.path);
    std::vector<Face> loaded;
    try {
      for (SharedFace& face : loadFaces(opened, file.path, GlyphCheck::OnUse))
        loaded.push_back(described(std::move(face)));
    } catch (const Refusal&) {
      loaded.clear();  // nobody asked for this file, so it is passed over in silence
    }
    file.faces = std::move(loaded);
  }
  for (const Face& face : *file.faces) faces.push_back(&face);
}

const FontCatalogue::Faces& FontCatalogue::allFaces() {
  if (all_) return *all_;
  Faces faces;
  for (File& file : *files_) appendFaces(file, faces);
  return all_.emplace(std::move(faces));
}

const FontCatalogue::Faces& FontCatalogue::facesNamed(std::string_view name) {
  if (byName_.empty()) {
    decltype(byName_) byName;
    for (const Face* face : allFaces()) {
      for (const std::string& own : face->face->names().all)
        byName[std::string(FontKey(own).view())].push_back(face);
    }
    byName_ = std::move(byName);
  }
  const FontKey key(name);
  for (const std::string_view wanted : {key.view(), key.family()}) {
    if (const auto found = byName_.find(wanted); found != byName_.end() && !wanted.empty())
      return found->second;
  }
  return none_;
}

const FontCatalogue::Faces& FontCatalogue::facesOfFiles(std::string_view stem) {
  if (const auto known = byFile_.find(stem); known != byFile_.end()) return known->second;
  Faces faces;
  for (File& file : *files_) {
    if (file.key.starts_with(stem)) appendFaces(file, faces);
  }
  return byFile_[stem] = std::move(faces);
}

SharedFace FontCatalogue::findFamily(std::string_view name, bool bold, bool italic) {
  const std::lock_guard lock(mutex_);
  listFiles();
  return best(facesNamed(name), {std::nullopt, bold, italic});
}

SharedFace FontCatalogue::findCharacter(char32_t character, const Font& font, Region region,
                                        std::int64_t& work) {
  const std::lock_guard lock(mutex_);
  listFiles();
  const Wish wish{character, font.bold, font.italic, hasSerifs(font), region};
  const auto among = [&](const Faces& faces) {
    work += std::ssize(faces) + 1;
    return best(faces, wish);
  };
  work += std::ssize(font.name);
  for (std::string_view names = font.name; !names.empty();) {
    const std::string_view name = ascii::takeUntil(names, ",");
    if (SharedFace face = isStandardName(FontKey(name)) ? nullptr : among(facesNamed(name))) return face;
  }
  for (std::string_view stems : usualFiles(character, wish.serif, region)) {
    while (!stems.empty()) {
      if (SharedFace face = among(facesOfFiles(ascii::takeUntil(stems, " ")))) return face;
    }
  }
  return among(allFaces());
}

}  // namespace sugi::text
