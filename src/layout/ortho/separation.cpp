// A scan line finds the separation constraints (Dwyer, Marriott, Stuckey 2005). Instead of their quadratic
// program, two greedy sweeps from opposite ends are averaged: both keep every constraint, so their mean does,
// and it centres each bundle on its targets.
#include "layout/ortho/separation.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace sugi::layout::ortho {
namespace {

constexpr double kLeastGap = 2;  // to which a gap may shrink for want of room

// For each stretch of the other axis, the last bar that covered it.
class Cover {
 public:
  template <typename Visit>
  void under(Interval span, Visit visit) const {
    for (auto it = std::prev(bars_.upper_bound(span.low)); it != bars_.end() && it->first < span.high; ++it) {
      if (it->second != nullptr) visit(*it->second);
    }
  }

  void lay(const Bar& bar) {
    auto end = bars_.upper_bound(bar.span.high);
    const Bar* const beyond = std::prev(end)->second;
    bars_.erase(bars_.lower_bound(bar.span.low), end);
    bars_.emplace_hint(bars_.emplace_hint(end, bar.span.high, beyond), bar.span.low, &bar);
  }

 private:
  std::map<double, const Bar*> bars_{{-kFar, nullptr}};
};

}  // namespace

Separation::Separation(std::vector<Mover> movers, std::span<const Bar> bars)
    : movers_(std::move(movers)), order_(movers_.size()) {
  for (Mover& mover : movers_) mover.comfort = mover.comfort.within(mover.limits);
  std::iota(order_.begin(), order_.end(), 0);
  std::stable_sort(order_.begin(), order_.end(), [&](int a, int b) { return movers_[a].at < movers_[b].at; });
  std::vector<int> firstBar(movers_.size() + 1);
  for (const Bar& bar : bars) ++firstBar[bar.mover + 1];
  std::partial_sum(firstBar.begin(), firstBar.end(), firstBar.begin());

  std::array<Cover, 2> covers;
  for (const int high : order_) {
    const std::span<const Bar> own = bars.subspan(firstBar[high], firstBar[high + 1] - firstBar[high]);
    for (const Bar& bar : own) {
      covers[bar.plane].under(bar.span, [&](const Bar& below) {
        const double touching = below.thickness.high - bar.thickness.low;
        const double now = movers_[high].at - movers_[below.mover].at;
        // Two that overlap already are left so: parting them would crush all that lies beyond.
        const double wanted = now + kHair < touching ? now : touching + std::min(bar.gap, below.gap);
        links_.push_back({below.mover, high, std::min(touching + kLeastGap, now), wanted});
      });
    }
    for (const Bar& bar : own) covers[bar.plane].lay(bar);
  }
}

std::vector<double> Separation::solve() const {
  std::vector<double> places = sweep(true);
  const std::vector<double> fromAbove = sweep(false);
  for (std::size_t m = 0; m < places.size(); ++m)
    places[m] = movers_[m].limits.nearest((places[m] - fromAbove[m]) / 2);
  return places;
}

// A downward sweep is an upward one on the mirrored axis, and its answer is mirrored too.
std::vector<double> Separation::sweep(bool upwards) const {
  std::vector<Mover> movers = movers_;
  std::vector<Link> links = links_;
  std::vector<int> order = order_;
  if (!upwards) {
    const auto mirrored = [](Interval range) { return Interval{-range.high, -range.low}; };
    for (Mover& mover : movers)
      mover = {-mover.at, -mover.target, mirrored(mover.limits), mirrored(mover.comfort)};
    for (Link& link : links) std::swap(link.low, link.high);
    std::reverse(order.begin(), order.end());
    std::vector<int> place(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) place[order[i]] = static_cast<int>(i);
    std::stable_sort(links.begin(), links.end(),
                     [&](const Link& a, const Link& b) { return place[a.high] < place[b.high]; });
  }
  // Leave room for all that is still to come.
  for (auto link = links.rbegin(); link != links.rend(); ++link) {
    Mover& low = movers[link->low];
    const Mover& high = movers[link->high];
    // A crowd that is hemmed in further on does not press on what lies before it.
    const double pressure = high.limits.low > low.limits.low + link->least
                                ? std::max(high.comfort.high, high.limits.low)
                                : high.comfort.high;
    low.limits.high = std::min(low.limits.high, high.limits.high - link->least);
    low.comfort.high = std::min(low.comfort.high, pressure - link->wanted);
  }
  std::vector<double> places(movers.size());
  auto link = links.begin();
  for (const int m : order) {
    auto [at, target, limits, comfort] = movers[m];
    for (; link != links.end() && link->high == m; ++link) {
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

std::vector<double> Separation::shortages(std::span<const int> groups) const {
  std::vector<double> least(movers_.size());
  for (std::size_t m = 0; m < least.size(); ++m) least[m] = movers_[m].comfort.low;
  for (const Link& link : links_) {
    if (groups[link.low] == groups[link.high])
      least[link.high] = std::max(least[link.high], least[link.low] + link.wanted);
  }
  for (std::size_t m = 0; m < least.size(); ++m) least[m] = std::max(0.0, least[m] - movers_[m].comfort.high);
  return least;
}

}  // namespace sugi::layout::ortho
