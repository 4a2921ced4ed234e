// Names without quotes that hold more than ASCII, in which a word processor may have replaced DOT's syntax.
// Taken for letters, such signs give another graph than the author meant, and no error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sugi::parse {

// In bytes: the space or invisible mark that starts the text; 0 if none does.
std::size_t leadingWideSpace(std::string_view text);

// The name that starts the text. A no-break space between its letters is part of it, unless `endsAtNoBreak`.
std::string_view leadingName(std::string_view text, bool endsAtNoBreak);

struct PastedSign {
  std::string_view character;  // within the name
  std::string cause;
};

// A typographic quote that stands for '"'. An apostrophe and «stereotype» do not.
std::optional<PastedSign> findPastedQuote(std::string_view name);

// A dash or an arrow that stands for an edge operator, in the name of a node or port.
std::optional<PastedSign> findPastedOperator(std::string_view name, bool directed);

}  // namespace sugi::parse
