// A font that the user supplied. Measuring sees only this interface, so that it needs no font reader.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sugi::text {

class TrueType;

struct FaceNames {
  std::vector<std::string> all;  // of its family, itself and its file, in every language
  std::string postScript;
  bool bold = false;
  bool italic = false;
};

class UserFace {
 public:
  virtual ~UserFace() = default;

  [[nodiscard]] virtual const FaceNames& names() const = 0;
  [[nodiscard]] virtual const TrueType& file() const = 0;

  // In ems. Empty if the face lacks the character.
  [[nodiscard]] virtual std::optional<double> advance(char32_t character) const = 0;
  [[nodiscard]] virtual double kerning(char32_t left, char32_t right) const = 0;
};

}  // namespace sugi::text
