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

void Budget::spendBytes(std::size_t bytes) {
  bytes_ += static_cast<std::int64_t>(bytes);
  if (bytes_ > limits_.expandedBytes) {
    throw Refusal(beyondLimit(limits_.expandedBytes,
                              "bytes of attributes once defaults and escapes are filled in", "expandedBytes"),
                  at_);
  }
  countWork(bytes);
}

void Budget::spendMarks(std::int64_t marks) {
  marks_ += marks;
  if (marks_ > limits_.marks)
    throw Refusal(beyondLimit(limits_.marks, "pieces of labels, shapes and edges", "marks"), at_);
  cancellation_.count(marks);
}

}  // namespace sugi::measure
