// A scan line finds the separation constraints (Dwyer, Marriott, Stuckey 2005). Instead of their quadratic
// program, two greedy sweeps from opposite ends are averaged: both keep every constraint, so their mean does,
// and it centres each group on its targets.
#include "layout/route/ortho/separation.hpp"

#include <map>

#include "layout/support/buckets.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kTouching = 0.01;
constexpr double kLeastGap = 2;  // to which a gap may shrink for want of room

// For each stretch of the other axis, the last footprint that covered it.
class Cover {
 public:
  template <typename Visit>
  void under(Interval span, Visit visit) const {
    for (auto it = std::prev(footprints_.upper_bound(span.low));
         it != footprints_.end() && it->first < span.high; ++it) {
      if (it->second != nullptr) visit(*it->second);
    }
  }

  void lay(const Footprint& footprint) {
    auto end = footprints_.upper_bound(footprint.span.high);
    const Footprint* const beyond = std::prev(end)->second;
    footprints_.erase(footprints_.lower_bound(footprint.span.low), end);
    footprints_.emplace_hint(footprints_.emplace_hint(end, footprint.span.high, beyond), footprint.span.low,
                             &footprint);
  }

 private:
  std::map<double, const Footprint*> footprints_{{-kFar, nullptr}};
};

struct Constraint {
  int low;  // a variable
  int high;
  double least;  // distance
  double wanted;
};

// They come in the order of their high variables.
std::vector<Constraint> constraintsOf(std::span<const Variable> variables, std::span<const int> order,
                                      std::span<const Footprint> footprints, Cancellation& cancellation) {
  std::vector<Constraint> constraints;
  const Buckets ofVariable(sizeOf(variables), sizeOf(footprints),
                           [&](int at) { return footprints[at].variable; });
  std::array<Cover, 2> covers;
  for (const int high : order) {
    cancellation.count(4);
    for (const int at : ofVariable[high]) {
      const Footprint& footprint = footprints[at];
      covers[footprint.plane].under(footprint.span, [&](const Footprint& below) {
        const double touching = below.thickness.high - footprint.thickness.low;
        const double now = variables[high].at - variables[below.variable].at;
        // Two that overlap already are left so: parting them would crush all that lies beyond.
        const double wanted =
            now + kTouching < touching ? now : touching + std::min(footprint.gap, below.gap);
        constraints.push_back({below.variable, high, std::min(touching + kLeastGap, now), wanted});
      });
    }
    for (const int at : ofVariable[high]) covers[footprints[at].plane].lay(footprints[at]);
  }
  return constraints;
}

// A downward sweep is an upward one on the mirrored axis, and its answer is mirrored too.
std::vector<double> sweep(std::vector<Variable> variables, std::vector<Constraint> constraints,
                          std::vector<int> order, bool upwards) {
  if (!upwards) {
    const auto mirrored = [](Interval range) { return Interval{-range.high, -range.low}; };
    for (Variable& variable : variables)
      variable = {-variable.at, -variable.target, mirrored(variable.limits), mirrored(variable.comfort)};
    for (Constraint& link : constraints) std::swap(link.low, link.high);
    std::reverse(order.begin(), order.end());
    std::vector<int> place(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) place[order[i]] = static_cast<int>(i);
    sortBy(constraints, [&](const Constraint& link) { return place[link.high]; });
  }
  // Leave room for all that is still to come.
  for (auto link = constraints.rbegin(); link != constraints.rend(); ++link) {
    Variable& low = variables[link->low];
    const Variable& high = variables[link->high];
    // A crowd that is hemmed in further on does not press on what lies before it.
    const double pressure = high.limits.low > low.limits.low + link->least
                                ? std::max(high.comfort.high, high.limits.low)
                                : high.comfort.high;
    low.limits.high = std::min(low.limits.high, high.limits.high - link->least);
    low.comfort.high = std::min(low.comfort.high, pressure - link->wanted);
  }
  std::vector<double> places(variables.size());
  auto link = constraints.begin();
  for (const int m : order) {
    auto [at, target, limits, comfort] = variables[m];
    for (; link != constraints.end() && link->high == m; ++link) {
      limits.low = std::max(limits.low, places[link->low] + link->least);
      comfort.low = std::max(comfort.low, places[link->low] + link->wanted);
    }
    comfort = comfort.within(limits);
    const double before = comfort.low - limits.low;
    const double after = limits.high - comfort.high;
    places[m] = comfort.size() >= 0 || before + after <= 0
                    ? comfort.nearest(target)
                    : limits.low + limits.size() * before / (before + after);
  }
  return places;
}

}  // namespace

std::vector<double> separate(std::vector<Variable> variables, std::span<const Footprint> footprints,
                             Cancellation& cancellation) {
  for (Variable& variable : variables) variable.comfort = variable.comfort.within(variable.limits);
  std::vector<int> order = numbersBelow(sizeOf(variables));
  sortBy(order, [&](int variable) { return variables[variable].at; });
  const std::vector<Constraint> constraints = constraintsOf(variables, order, footprints, cancellation);
  std::vector<double> places = sweep(variables, constraints, order, true);
  const std::vector<double> fromAbove = sweep(variables, constraints, order, false);
  for (std::size_t m = 0; m < places.size(); ++m)
    places[m] = variables[m].limits.nearest((places[m] - fromAbove[m]) / 2);
  return places;
}

}  // namespace sugi::layout::ortho
