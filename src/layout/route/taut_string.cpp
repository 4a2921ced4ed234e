#include "layout/route/taut_string.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kLeastDrop = 1e-3;  // stands in for the height between gates that are level

}  // namespace

void sortGates(std::span<Gate> gates) {
  for (std::size_t next = 1; next < gates.size(); ++next) {
    if (gates[next - 1].at.y <= gates[next].at.y) continue;
    const Gate gate = gates[next];
    std::size_t at = next;
    for (; at > 0 && gates[at - 1].at.y > gate.at.y; --at) gates[at] = gates[at - 1];
    gates[at] = gate;
  }
}

// From the last bend, each left post raises the least slope and each right post lowers the greatest.
// When a post contradicts the opposite bound, the post that set that bound is the next bend.
void pullString(Point from, std::span<const Gate> gates, Point to, std::vector<Point>& bends) {
  while (!gates.empty() && gates.front().at.y <= from.y) gates = gates.subspan(1);
  while (!gates.empty() && gates.back().at.y >= to.y) gates = gates.first(gates.size() - 1);
  const Gate goal = Gate::pin(to);
  double least = -kFar;
  double greatest = kFar;
  std::size_t leftPost = 0;
  std::size_t rightPost = 0;
  for (std::size_t at = 0; at <= gates.size(); ++at) {
    const Gate& gate = at < gates.size() ? gates[at] : goal;
    const double slope = (gate.at.x - from.x) / std::max(gate.at.y - from.y, kLeastDrop);
    const bool tooFarRight = gate.leftPost && slope > greatest;
    if (tooFarRight || (gate.rightPost && slope < least)) {
      at = tooFarRight ? rightPost : leftPost;
      if (distance(from, gates[at].at) > kLeastDrop) bends.push_back(gates[at].at);
      from = gates[at].at;
      least = -kFar;
      greatest = kFar;
      continue;
    }
    if (gate.leftPost && slope >= least) {
      least = slope;
      leftPost = at;
    }
    if (gate.rightPost && slope <= greatest) {
      greatest = slope;
      rightPost = at;
    }
  }
}

}  // namespace sugi::layout::route
