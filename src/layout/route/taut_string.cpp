#include "layout/route/taut_string.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kLeastDrop = 1e-3;  // stands in for the height between gates that are level

// Added to a post's x or slope, these put it out of the way as a post of the other side. Which side a gate is
// on is hard to foresee, so the loops below compute where they might have branched.
double unlessLeft(const Gate& gate) { return (gate.side + gate.side * gate.side) * -kFar; }
double unlessRight(const Gate& gate) { return (gate.side * gate.side - gate.side) * kFar; }

void sortGates(std::span<Gate> gates) {
  for (std::size_t next = 1; next < gates.size(); ++next) {
    if (gates[next - 1].at.y <= gates[next].at.y) continue;
    const Gate gate = gates[next];
    std::size_t at = next;
    for (; at > 0 && gates[at - 1].at.y > gate.at.y; --at) gates[at] = gates[at - 1];
    gates[at] = gate;
  }
}

}  // namespace

void keepGatesInReach(Point from, std::vector<Gate>& gates, Point to) {
  // Only right posts can push the line further left than its ends, and likewise to the right.
  double leftmost = std::min(from.x, to.x);
  double rightmost = std::max(from.x, to.x);
  for (const Gate& gate : gates) {
    leftmost = std::min(leftmost, gate.at.x + unlessRight(gate));
    rightmost = std::max(rightmost, gate.at.x + unlessLeft(gate));
  }
  auto kept = gates.begin();
  for (const Gate& gate : gates) {
    const double beyond = std::max(leftmost - gate.at.x, gate.at.x - rightmost);
    *kept = gate;
    kept += beyond <= 0 ? 1 : 0;
  }
  gates.erase(kept, gates.end());
  sortGates(gates);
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
    const double atLeast = slope + unlessLeft(gate);
    const double atMost = slope + unlessRight(gate);
    if (std::max(atLeast - greatest, least - atMost) > 0) {
      at = atLeast > greatest ? rightPost : leftPost;
      if (!areNear(from, gates[at].at, kLeastDrop)) bends.push_back(gates[at].at);
      from = gates[at].at;
      least = -kFar;
      greatest = kFar;
      continue;
    }
    leftPost += (at - leftPost) * static_cast<std::size_t>(atLeast >= least);
    rightPost += (at - rightPost) * static_cast<std::size_t>(atMost <= greatest);
    least = std::max(least, atLeast);
    greatest = std::min(greatest, atMost);
  }
}

}  // namespace sugi::layout::route
