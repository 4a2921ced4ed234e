// The images that a graph names. Each is read once.
#pragma once

#include "measure/budget.hpp"
#include "measure/measure.hpp"
#include "measure/text_cache.hpp"

namespace sugi::measure {

class ImageTable {
 public:
  // Adds to MeasuredGraph::images.
  ImageTable(MeasuredGraph& measured, const Context& context, Budget& budget);

  // An index of the images; kNone, with a warning if the image is missing, or an error if it is of no use.
  int find(std::string_view name, Offset at);

 private:
  std::optional<std::string> read(std::string_view name);
  int add(std::string_view name, Offset at);

  std::vector<Image>& images_;
  Arena& arena_;
  const GraphLook& look_;
  const Context& context_;
  Budget& budget_;
  std::string_view imagePath_;
  TextCache<int> knownNames_;
  model::NameTable files_;  // the first image with these bytes
  std::int64_t bytesReadInVain_ = 0;
};

}  // namespace sugi::measure
