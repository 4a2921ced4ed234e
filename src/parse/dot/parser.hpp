// Reads the DOT language.
#pragma once

#include <optional>

#include "model/builder.hpp"
#include "parse/dot/encoding.hpp"

namespace sugi::parse {

// The graphs of one text, in turn.
class DotReader {
 public:
  DotReader(std::string_view bytes, std::string_view name) : decoded_(decodeDot(bytes, name)) {}

  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return decoded_.source; }

  // Nothing after the last graph. Throws Refusal for a syntax error, or if a limit is passed.
  std::optional<model::Graph> next(const model::Presets& presets, Reporter& reporter);

 private:
  DecodedDot decoded_;
  Offset at_ = 0;
};

}  // namespace sugi::parse
