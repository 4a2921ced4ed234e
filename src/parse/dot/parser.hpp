// Reads the DOT language.
#pragma once

#include <optional>

#include "base/cancellation.hpp"
#include "model/builder.hpp"
#include "parse/dot/encoding.hpp"
#include "parse/dot/lexer.hpp"

namespace sugi::parse {

// The graphs of one text, in turn. The bytes must outlive the reader.
class DotReader {
 public:
  DotReader(std::string_view bytes, std::string_view name, WrittenBy author = WrittenBy::Person)
      : bytes_(bytes), author_(author), decoded_(decodeDot(bytes, name, utf8::Encoding::Utf8)) {}

  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return decoded_.source; }

  // Nothing after the last graph. Throws Refusal for a syntax error, or if a limit is passed.
  // Every few bytes of text, and each node at the end of an edge, are a step for `cancellation`.
  // A graph that declares Latin-1 may have a source of its own, which `reporter` then refers to.
  std::optional<model::Graph> next(const model::Presets& presets, Reporter& reporter,
                                   Cancellation cancellation = {});

 private:
  bool differsInLatin1();
  Offset inLatin1(Offset graphStart);

  std::string_view bytes_;
  WrittenBy author_;
  DecodedDot decoded_;
  Offset at_ = 0;

  // The same bytes as Latin-1, if a graph has declared it and they differ, and one place in both texts.
  bool comparedWithLatin1_ = false;
  std::shared_ptr<const Source> latin1_;
  Offset matchedAt_ = 0;
  Offset matchedInLatin1_ = 0;
};

}  // namespace sugi::parse
