// What is wrong with a label.
#pragma once

#include <string>

namespace sugi::parse {

struct LabelFault {
  std::string message;
  std::size_t at = 0;  // in bytes from the start of the label
};

}  // namespace sugi::parse
