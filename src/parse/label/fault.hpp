// What is wrong with a label.
#pragma once

#include <string>

namespace sugi::parse {

struct LabelFault {
  std::string message;
  std::size_t at = 0;      // in bytes from the start of the label
  bool pastLimit = false;  // the graph is refused for it
};

constexpr std::size_t kMostRemarks = 20;  // on one label

}  // namespace sugi::parse
