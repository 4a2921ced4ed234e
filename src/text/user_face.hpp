// A font that the user supplied. Measuring sees only this interface, so that it needs no font reader.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sugi::text {

// One face of a TrueType file or collection.
struct FaceFile {
  std::string_view bytes;
  std::size_t start = 0;  // of the face's table directory
};

struct FaceNames {
  std::string family;      // "Noto Sans"
  std::string full;        // "Noto Sans Bold"
  std::string postScript;  // "NotoSans-Bold"
  std::string file;        // without folder and extension; may be empty
  bool bold = false;
  bool italic = false;
};

class UserFace {
 public:
  virtual ~UserFace() = default;

  [[nodiscard]] virtual const FaceNames& names() const = 0;
  [[nodiscard]] virtual FaceFile file() const = 0;

  // In ems. Empty if the face lacks the character.
  [[nodiscard]] virtual std::optional<double> advance(char32_t character) const = 0;
  [[nodiscard]] virtual double kerning(char32_t left, char32_t right) const = 0;
};

}  // namespace sugi::text
