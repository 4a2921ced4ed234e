// A font that the user supplied. Measuring sees only this interface, so that it needs no font reader.
#pragma once

#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sugi::text {

class OpenType;

struct FaceNames {
  std::vector<std::string> all;  // of its family, itself and its file, in every language
  std::string postScript;
  bool bold = false;
  bool italic = false;
  int weight = 400;
  int width = 5;  // from 1, the most condensed, to 9

  // The least is the best face of a family for this style.
  [[nodiscard]] int distanceTo(bool wantsBold, bool wantsItalic) const {
    return (bold != wantsBold ? 4000 : 0) + (italic != wantsItalic ? 2000 : 0) + 300 * std::abs(width - 5) +
           std::abs(weight - (wantsBold ? 700 : 400));
  }
};

class UserFace {
 public:
  virtual ~UserFace() = default;

  [[nodiscard]] virtual const FaceNames& names() const = 0;
  [[nodiscard]] virtual const OpenType& file() const = 0;

  // In ems. Empty if the face lacks the character.
  [[nodiscard]] virtual std::optional<double> advance(char32_t character) const = 0;
  [[nodiscard]] virtual double kerning(char32_t left, char32_t right) const = 0;
};

using SharedFace = std::shared_ptr<const UserFace>;

}  // namespace sugi::text
