// The installed fonts, among which a family or a character is sought. A file is opened once, when a search
// first comes to it. The answers depend on the files alone, never on earlier searches.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "sugi/fonts.hpp"
#include "text/font_set.hpp"
#include "text/user_face.hpp"

namespace sugi::text {

// Chinese, Japanese and Korean share characters, but write many of them differently.
enum class Region : std::uint8_t { Chinese, Japanese, Korean };

// Any number of threads may use it at once.
class FontCatalogue {
 public:
  FontCatalogue(InstalledFonts::List list, InstalledFonts::Open open)
      : list_(std::move(list)), open_(std::move(open)) {}

  // The nearest style of the family with this name. Null if it is not installed.
  SharedFace findFamily(std::string_view name, bool bold, bool italic);

  // From the families that the font names, else the usual ones for the script, else any. Null if no face has
  // it. `work` grows by the number of names and faces that were tried.
  SharedFace findCharacter(char32_t character, const Font& font, Region region, std::int64_t& work);

 private:
  struct Face {
    SharedFace face;
    bool serif = false;
    bool lastResort = false;  // of fixed width, or made of coarse pixels
    std::optional<Region> region{};
  };

  struct File {
    std::string path;
    std::string key;  // its name, as FontKey reduces it
    std::optional<std::vector<Face>> faces{};
  };

  struct Wish;
  using Faces = std::vector<const Face*>;

  static Face described(SharedFace face);
  static SharedFace best(const Faces& faces, const Wish& wish);
  void listFiles();
  void appendFaces(File& file, Faces& faces);
  const Faces& allFaces();
  const Faces& facesNamed(std::string_view name);
  const Faces& facesOfFiles(std::string_view stem);

  InstalledFonts::List list_;
  InstalledFonts::Open open_;
  std::mutex mutex_;  // guards the rest
  std::optional<std::vector<File>> files_;
  std::optional<Faces> all_;
  std::map<std::string, Faces, std::less<>> byName_;
  std::map<std::string_view, Faces> byFile_;
  Faces none_;
};

}  // namespace sugi::text
