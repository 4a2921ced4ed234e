/// @file
/// Fonts beside the built-in ones.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/diagnostic.hpp"

namespace sugi {

/// The bytes of a `.ttf`, `.otf`, `.ttc` or `.otc` file, which are not copied. Only a few parts of them are
/// read, so it pays to map the file into memory.
struct FontFile {
  std::string_view bytes{};
  std::shared_ptr<const void> owner{};  ///< Is held for as long as the bytes are needed.
};

/// Fonts that are found by name, and serve as fallbacks for characters that other fonts lack. Text is
/// measured with them. Copies are cheap and independent.
class SUGI_API Fonts {
 public:
  /// Adds the faces of a font file. Returns an error, and adds nothing, if the file is damaged.
  /// `fileName` is used in messages; without its folder and extension it also names the font.
  std::optional<Diagnostic> add(std::string bytes, std::string_view fileName);

  /// The same in much less time, since a glyph is checked only when it is drawn.
  std::optional<Diagnostic> addFile(const FontFile& file, std::string_view fileName);

  /// Adds all the fonts of another set, without copying their data.
  void add(const Fonts& other);

  /// @cond
  struct Faces;
  [[nodiscard]] const Faces* faces() const { return faces_.get(); }
  /// @endcond

 private:
  std::shared_ptr<const Faces> faces_;
};

/// The fonts of the machine, as the caller finds them. Copies share what has been read, also between threads,
/// so keep one for all graphs.
class SUGI_API InstalledFonts {
 public:
  /// The paths of all font files; of two that suit equally, the earlier is taken. It is asked once at most.
  using List = std::function<std::vector<std::string>()>;

  /// The file with one of those paths; no bytes if it cannot be read. It is asked once at most for each.
  using Open = std::function<FontFile(const std::string& path)>;

  /// No fonts.
  InstalledFonts() = default;

  /// Neither is called before a graph needs it, and never by two threads at once.
  InstalledFonts(List list, Open open);

  /// @cond
  struct Catalogue;
  [[nodiscard]] Catalogue* catalogue() const { return catalogue_.get(); }
  /// @endcond

 private:
  std::shared_ptr<Catalogue> catalogue_;
};

}  // namespace sugi
