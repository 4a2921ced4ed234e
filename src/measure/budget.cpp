#include "measure/budget.hpp"

#include <utility>

namespace sugi::measure {

Budget::Budget(const model::Graph& graph, const Limits& limits, Cancellation cancellation)
    : limits_(limits), cancellation_(std::move(cancellation)), listBytes_(graph.listCount()) {
  for (model::ListId list = 0; list < listBytes_.size(); ++list) {
    for (const model::Setting& setting : graph.list(list)) {
      listBytes_[list] += 1 + (setting.key != model::Attr::Unknown ? setting.value.size() : 0);
    }
  }
}

void Budget::spendOn(model::Settings settings, Offset at) {
  at_ = at;
  spendBytes(bytesOf(settings));
}

void Budget::refuseBytes() const {
  throw Refusal(beyondLimit(limits_.expandedBytes,
                            "bytes of attributes once defaults and escapes are filled in", "expandedBytes"),
                at_);
}

void Budget::refuseMarks() const {
  throw Refusal(beyondLimit(limits_.marks, "pieces of labels, shapes and edges", "marks"), at_);
}

}  // namespace sugi::measure
