#include "layout/support/network_simplex.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace {

// Each arc starts with its weight as its flow, which is feasible at once, so no first phase is needed.
// The first tree hangs every variable from a root by an arc that can never carry flow.
class Simplex {
 public:
  Simplex(std::span<const Arc> arcs, const std::vector<std::int64_t>& values)
      : arcs_(arcs), root_(sizeOf(values)), values_(values), tree_(values.size() + 1) {
    flows_.reserve(arcs.size());
    for (const Arc& arc : arcs) flows_.push_back(arc.weight);
    for (int variable = 0; variable < root_; ++variable) {
      tree_[variable].depth = 1;
      attach(variable, root_);
    }
  }

  bool solve(std::int64_t workLimit, Cancellation& cancellation) {
    std::int64_t counted = 0;
    for (int arc = entering(); arc != kNone; arc = entering()) {
      if (work_ > workLimit || !pivot(arc)) return false;
      cancellation.count(work_ - std::exchange(counted, work_));
    }
    return true;
  }

  std::vector<std::int64_t>& values() { return values_; }

  // What every optimum keeps to (complementary slackness), as hard arcs whose length is minus their slack.
  std::vector<Arc> optimalFace(const std::function<bool(int arc)>& isRigid) {
    for (int variable = 0; variable < root_; ++variable) storeFlow(variable);
    std::vector<Arc> bounds;
    bounds.reserve(2 * arcs_.size());
    for (int index = 0; index < sizeOf(arcs_); ++index) {
      const Arc& arc = arcs_[index];
      const bool stays = slack(arc) == 0 && isRigid(index);
      if (stays || flows_[index] < arc.penalty) bounds.push_back({arc.tail, arc.head, -slack(arc)});
      if (stays || flows_[index] > 0) bounds.push_back({arc.head, arc.tail, slack(arc)});
    }
    return bounds;
  }

 private:
  // A variable's place in the spanning tree. The flow of its arc is kept here, as room in each direction.
  struct Branch {
    int parent = kNone;
    int depth = 0;
    int firstChild = kNone;
    int next = kNone;
    int previous = kNone;
    int arc = kNone;
    std::int64_t roomUp = kHard;
    std::int64_t roomDown = 0;
  };

  [[nodiscard]] std::int64_t slack(const Arc& arc) const {
    return values_[arc.head] - values_[arc.tail] - arc.length;
  }

  // The most violated arc of the next block that has one (Grigoriadis 1986). Tree arcs have no slack.
  int entering() {
    const int count = sizeOf(arcs_);
    const int block = 8 + static_cast<int>(std::sqrt(count)) / 4;
    int best = kNone;
    std::int64_t worst = 0;
    for (int seen = 0; seen < count && best == kNone;) {
      const int end = std::min(cursor_ + block, count);
      for (int arc = cursor_; arc < end; ++arc) {
        const std::int64_t gap = slack(arcs_[arc]);
        const std::int64_t violation =
            std::max(flows_[arc] > 0 ? gap : 0, flows_[arc] < arcs_[arc].penalty ? -gap : 0);
        best = violation > worst ? arc : best;
        worst = std::max(worst, violation);
      }
      seen += end - cursor_;
      work_ += end - cursor_;
      cursor_ = end == count ? 0 : end;
    }
    return best;
  }

  // Pushes flow round the arc's cycle. The last blocking arc leaves, so it must end (Cunningham 1976).
  bool pivot(int entering) {
    const Arc& arc = arcs_[entering];
    const std::int64_t gap = slack(arc);
    const bool forward = gap < 0;
    const int from = forward ? arc.tail : arc.head;
    const int to = forward ? arc.head : arc.tail;
    std::int64_t roomBefore = kHard;
    std::int64_t roomAfter = kHard;
    int blockedBefore = kNone;
    int blockedAfter = kNone;
    int apex = from;
    for (int other = to; apex != other; ++work_) {
      if (tree_[apex].depth > tree_[other].depth) {
        if (tree_[apex].roomDown < roomBefore) roomBefore = tree_[blockedBefore = apex].roomDown;
        apex = tree_[apex].parent;
      } else {
        if (tree_[other].roomUp <= roomAfter) roomAfter = tree_[blockedAfter = other].roomUp;
        other = tree_[other].parent;
      }
    }
    const std::int64_t ownRoom = forward ? arc.penalty - flows_[entering] : flows_[entering];
    const std::int64_t push = std::min({roomBefore, ownRoom, roomAfter});
    if (push > kHard / 2) return false;
    if (push > 0) {
      flows_[entering] += forward ? push : -push;
      pushUp(from, apex, -push);
      pushUp(to, apex, push);
    }
    if (roomAfter == push) {
      rehang(to, blockedAfter, entering);
    } else if (ownRoom != push) {
      rehang(from, blockedBefore, entering);
    }
    return true;
  }

  void pushUp(int variable, int apex, std::int64_t amount) {
    for (; variable != apex; variable = tree_[variable].parent) {
      tree_[variable].roomUp -= amount;
      tree_[variable].roomDown += amount;
    }
  }

  void storeFlow(int variable) {
    const Branch& branch = tree_[variable];
    if (branch.arc != kNone)
      flows_[branch.arc] = arcs_[branch.arc].tail == variable ? branch.roomDown : branch.roomUp;
  }

  // Cuts the tree above `cut`, and hangs that part by the entering arc from its end `top`.
  void rehang(int top, int cut, int entering) {
    storeFlow(cut);
    const Arc& arc = arcs_[entering];
    const bool upwards = arc.tail == top;
    Branch link;
    link.parent = upwards ? arc.head : arc.tail;
    link.arc = entering;
    link.roomUp = upwards ? arc.penalty - flows_[entering] : flows_[entering];
    link.roomDown = arc.penalty - link.roomUp;
    for (int variable = top;;) {
      Branch& branch = tree_[variable];
      const int formerParent = branch.parent;
      detach(variable);
      attach(variable, link.parent);
      std::swap(branch.arc, link.arc);
      std::swap(branch.roomUp, link.roomUp);
      std::swap(branch.roomDown, link.roomDown);
      if (variable == cut) break;
      std::swap(link.roomUp, link.roomDown);
      link.parent = variable;
      variable = formerParent;
    }
    shiftSubtree(top, upwards ? slack(arc) : -slack(arc));
  }

  void shiftSubtree(int top, std::int64_t by) {
    for (int variable = top;; ++work_) {
      Branch& branch = tree_[variable];
      values_[variable] += by;
      branch.depth = tree_[branch.parent].depth + 1;
      if (branch.firstChild != kNone) {
        variable = branch.firstChild;
        continue;
      }
      while (variable != top && tree_[variable].next == kNone) variable = tree_[variable].parent;
      if (variable == top) return;
      variable = tree_[variable].next;
    }
  }

  void attach(int child, int parent) {
    Branch& branch = tree_[child];
    branch.parent = parent;
    branch.previous = kNone;
    branch.next = tree_[parent].firstChild;
    if (branch.next != kNone) tree_[branch.next].previous = child;
    tree_[parent].firstChild = child;
  }

  void detach(int child) {
    const Branch& branch = tree_[child];
    (branch.previous == kNone ? tree_[branch.parent].firstChild : tree_[branch.previous].next) = branch.next;
    if (branch.next != kNone) tree_[branch.next].previous = branch.previous;
  }

  std::span<const Arc> arcs_;
  int root_;
  std::vector<std::int64_t> values_;
  std::vector<std::int64_t> flows_;  // out of date for tree arcs
  std::vector<Branch> tree_;
  int cursor_ = 0;
  std::int64_t work_ = 0;
};

// How far each variable can move towards one that stays: down, or else up (Dijkstra 1959).
std::vector<std::int64_t> freedomTowards(std::span<const Arc> bounds, int count, int fixed, bool down) {
  const Buckets boundsOf(count, sizeOf(bounds),
                         [&](int arc) { return down ? bounds[arc].tail : bounds[arc].head; });
  std::vector<std::int64_t> freedom(count, kHard);
  std::priority_queue<std::pair<std::int64_t, int>> nearest;  // minus the distance
  std::vector<int> tied;  // with the nearest. Most bounds have no slack, so few variables need the heap
  freedom[fixed] = 0;
  for (nearest.emplace(0, fixed); !nearest.empty();) {
    const auto [minus, first] = nearest.top();
    nearest.pop();
    if (-minus == freedom[first]) tied.push_back(first);
    while (!tied.empty()) {
      const int variable = tied.back();
      tied.pop_back();
      for (const int arc : boundsOf[variable]) {
        const int next = down ? bounds[arc].head : bounds[arc].tail;
        const std::int64_t distance = -minus - bounds[arc].length;
        if (distance >= freedom[next]) continue;
        freedom[next] = distance;
        distance == -minus ? tied.push_back(next) : nearest.push({-distance, next});
      }
    }
  }
  return freedom;
}

}  // namespace

bool minimiseCentred(std::span<const Arc> arcs, std::vector<std::int64_t>& values, int low, int high,
                     const std::function<bool(int arc)>& isRigid, std::int64_t workLimit,
                     Cancellation& cancellation) {
  Simplex simplex(arcs, values);
  if (!simplex.solve(workLimit, cancellation)) return false;
  const std::vector<Arc> bounds = simplex.optimalFace(isRigid);
  values.swap(simplex.values());
  const std::vector<std::int64_t> down = freedomTowards(bounds, sizeOf(values), low, true);
  const std::vector<std::int64_t> up = freedomTowards(bounds, sizeOf(values), high, false);
  for (int variable = 0; variable < sizeOf(values); ++variable)
    values[variable] += (up[variable] - down[variable]) >> 1;
  return true;
}

bool minimise(std::span<const Arc> arcs, std::vector<std::int64_t>& values, std::int64_t workLimit,
              Cancellation& cancellation) {
  Simplex simplex(arcs, values);
  if (!simplex.solve(workLimit, cancellation)) return false;
  values.swap(simplex.values());
  return true;
}

std::vector<int> topologicalOrder(std::span<const Arc> arcs, int variableCount) {
  const Buckets leaving(variableCount, sizeOf(arcs),
                        [&](int arc) { return arcs[arc].penalty == kHard ? arcs[arc].tail : kNone; });
  std::vector<int> waiting(variableCount, 0);
  for (const Arc& arc : arcs) waiting[arc.head] += arc.penalty == kHard ? 1 : 0;
  std::vector<int> order;
  order.reserve(variableCount);
  for (int variable = 0; variable < variableCount; ++variable) {
    if (waiting[variable] == 0) order.push_back(variable);
  }
  for (int done = 0; done < sizeOf(order); ++done) {
    for (const int arc : leaving[order[done]]) {
      if (--waiting[arcs[arc].head] == 0) order.push_back(arcs[arc].head);
    }
  }
  return order;
}

}  // namespace sugi::layout
