// The label of a record: "a | { <port> b | c }". Angle brackets that make no port are text, and a surplus "}"
// is skipped.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/arena.hpp"
#include "base/cancellation.hpp"
#include "parse/label/fault.hpp"
#include "sugi/limits.hpp"

namespace sugi::parse {

// Either text, or a list of the fields that follow it up to `end`.
struct Field {
  int end = 0;  // the index after its last descendant
  bool list = false;
  std::string_view port;
  std::string_view text;  // the record's own escapes are replaced; \n, \N and the like are not
  std::size_t at = 0;     // of the text, in the label
};

struct Record {
  std::vector<Field> fields;        // parents before their children; the first is the outermost list
  std::vector<LabelFault> remarks;  // on what was skipped, or taken for text
  std::optional<LabelFault> fault;
};

// In an HTML string, angle brackets are markup and not ports. `record` is overwritten, and its storage
// reused. Its strings point into the label or the arena.
// Each field is a step for `cancellation`.
void parseRecord(std::string_view label, bool html, const Limits& limits, Arena& arena,
                 Cancellation& cancellation, Record& record);

}  // namespace sugi::parse
