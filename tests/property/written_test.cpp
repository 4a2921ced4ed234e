// The rules of docs/layout.md on ranks, order, alignment and clusters, each on random graphs.
#include <set>
#include "support/random_problem.hpp"
#include "variants.hpp"

using namespace sugi;
using namespace sugi::layout;
using namespace sugi::testing;

namespace {

// Node 0 has children, and each of those has leaves. Answers each node's children. Edges come in any order.
std::vector<std::vector<int>> growTree(Variant& v) {
  std::vector<std::vector<int>> children(1);
  std::vector<std::pair<int, int>> edges;
  for (int family = v.from(2, 4); family > 0; --family) {
    const int count = v.from(2, 5);
    const int parent = v.addNodes(count);
    children.resize(v.problem.nodes.size());
    for (int node = parent; node < parent + count; ++node) {
      edges.emplace_back(node == parent ? 0 : parent, node);
      children[edges.back().first].push_back(node);
    }
    v.mayEnclose(parent, parent + count);
  }
  for (const int at : v.shuffled(numbersBelow(sizeOf(edges)))) v.edge(edges[at].first, edges[at].second);
  return children;
}

bool standInOrder(const Variant& v, const std::vector<int>& nodes) {
  return std::is_sorted(nodes.begin(), nodes.end(), [&](int a, int b) { return v.across(a) < v.across(b); });
}

int signOfGap(double gap) { return gap > 0.5 ? 1 : gap < -0.5 ? -1 : 0; }

}  // namespace

TEST_CASE("where crossings tie, nodes and clusters stand in the order in which they were named") {
  forEachVariant(1, [](Variant& v) {
    const auto children = growTree(v);
    v.lay();
    for (const std::vector<int>& siblings : children) REQUIRE(standInOrder(v, siblings));
  });
}

TEST_CASE("members of a cluster keep their order when only one has an edge") {
  forEachVariant(1, [](Variant& v) {
    const int count = v.from(3, 7);
    v.clustered = true;
    v.mayEnclose(v.addNodes(count), count + 1);
    v.edge(0, v.from(1, count));
    v.lay();
    for (int node = 1; node < count; ++node) REQUIRE(v.across(node) < v.across(node + 1));
  });
}

TEST_CASE("ordered edges keep their order across the borders of clusters") {
  forEachVariant(2, [](Variant& v) {
    const int count = v.from(3, 7);
    std::vector<int> heads = v.shuffled(numbersBelow(count));
    v.addNodes(count);
    v.problem.nodes[0].ordering = EdgeOrder::Out;
    for (int& head : heads) {
      v.edge(0, head += 2);
      if (v.from(0, 1) == 0) v.mayEnclose(head, head + 1);
      if (v.from(0, 1) == 0) v.edge(1, head);
    }
    v.lay();
    REQUIRE(standInOrder(v, heads));
  });
}

TEST_CASE("an overlay changes no rank and no order") {
  forEachVariant(1, [](Variant& v) {
    const Settings settings = v.problem.settings;
    v.problem =
        randomProblem(v.random.next(), kCycles | kLabels | kWeights | (v.clustered ? kClusters : kShapes));
    v.problem.settings = settings;
    v.lay();
    const Variant before = v;
    const int count = sizeOf(v.problem.nodes);
    for (int added = 0; added < 3 && count > 1; ++added) {
      const int tail = v.from(0, count - 1);
      v.edge(tail, (tail + v.from(1, count - 1)) % count).constraint = false;
    }
    v.lay();
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < a; ++b) {
        REQUIRE(signOfGap(v.along(a) - v.along(b)) == signOfGap(before.along(a) - before.along(b)));
        if (v.along(a) == v.along(b))
          REQUIRE((v.across(a) < v.across(b)) == (before.across(a) < before.across(b)));
      }
    }
  });
}

TEST_CASE("overlays leave a grid in line") {
  forEachVariant(12, [](Variant& v) {
    for (int node = 0; node < 9; ++node) v.edge(node, node + 3).visible = false;
    v.mayEnclose(0, 12);
    for (int added = 0; added < 4; ++added) {
      const int tail = v.from(0, 11);
      v.edge(tail, (tail + v.from(1, 11)) % 12).constraint = false;
    }
    v.lay();
    for (int node = 0; node < 9; ++node) REQUIRE(v.across(node) == Approx(v.across(node + 3)).margin(0.1));
  });
}

TEST_CASE("the light edge of a cycle points back, or else the one that returns to where it is entered") {
  for (const bool weighted : {false, true}) {
    forEachVariant(1, [&](Variant& v) {
      const int count = v.from(3, 7);
      v.mayEnclose(v.addNodes(count), count + 1);
      const int start = v.from(0, count - 1);
      const auto step = [&](int at) { return 1 + (start + at) % count; };
      for (const int at : v.shuffled(numbersBelow(count)))
        v.edge(step(at), step(at + 1)).weight = weighted && at + 1 < count ? v.from(2, 50) : 1;
      v.edge(0, step(weighted ? v.from(0, count - 1) : 0));
      v.lay();
      for (int at = 0; at + 1 < count; ++at) REQUIRE(v.along(step(at)) < v.along(step(at + 1)));
    });
  }
}

TEST_CASE("a group, or a path of heavy edges, lies on one line") {
  for (const bool grouped : {false, true}) {
    forEachVariant(6, [&](Variant& v) {
      v.mayEnclose(0, 6);
      for (int node = 0; node < 6; ++node) {
        if (grouped) v.problem.nodes[node].group = 0;
        if (node > 0) v.edge(node - 1, node).weight = grouped ? 1 : 100;
      }
      v.edge(v.from(0, 1), v.from(3, 5));
      for (int branch = v.from(1, 5); branch > 0; --branch) {
        const int node = v.addNodes(1);
        const int fork = v.from(0, 3);
        v.edge(fork, node);
        if (v.from(0, 1) == 0) v.edge(node, v.from(fork + 2, 5));
      }
      v.lay();
      for (int node = 1; node < 6; ++node) REQUIRE(v.across(node) == Approx(v.across(0)).margin(0.1));
    });
  }
}

TEST_CASE("a parent is centred on its children") {
  forEachVariant(1, [](Variant& v) {
    const auto children = growTree(v);
    v.lay();
    for (const int parent : children[0]) {
      const double middle = (v.across(children[parent].front()) + v.across(children[parent].back())) / 2;
      REQUIRE(v.across(parent) == Approx(middle).margin(1));
    }
  });
}

TEST_CASE("fully joined rows are centred on each other") {
  forEachVariant(1, [](Variant& v) {
    std::vector<std::pair<int, int>> rows{{0, 0}};
    for (int row = 0; row < 3; ++row) {
      const int count = v.from(1, 4);
      const int first = v.addNodes(count);
      for (int tail = rows.back().first; tail <= rows.back().second; ++tail) {
        for (int head = first; head < first + count; ++head) v.edge(tail, head);
      }
      rows.emplace_back(first, first + count - 1);
    }
    v.mayEnclose(0, sizeOf(v.problem.nodes));
    v.lay();
    for (const auto& [first, last] : rows)
      REQUIRE((v.across(first) + v.across(last)) / 2 == Approx(v.across(0)).margin(2));
  });
}

TEST_CASE("a title widens its box only to fit, and the members stay in the middle") {
  forEachVariant(4, [](Variant& v) {
    for (int node = 0; node < 4; ++node) {
      v.cluster({node}, {1.0 * v.from(10, 200), 15});
      if (node > 0) v.edge(node - 1, node).visible = v.clustered;
    }
    v.lay();
    for (int node = 0; node < 4; ++node) {
      const PlacedCluster& placed = v.result.clusters[node];
      REQUIRE(centre(placed.box).x == Approx(v.x(node)).margin(0.5));
      REQUIRE(width(placed.box) <= std::max(54.0, v.problem.clusters[node].title.width) + 16.5);
      if (!v.clustered) REQUIRE(placed.title.x == Approx(v.x(node)).margin(0.5));
    }
  });
}

TEST_CASE("the separation of nodes holds across a border") {
  forEachVariant(3, [](Variant& v) {
    v.problem.settings.nodeSeparation = v.from(40, 100);
    v.cluster({1});
    v.mayEnclose(2, 3);
    v.edge(0, 1);
    v.edge(0, 2);
    v.lay();
    REQUIRE(v.across(2) - v.across(1) - (v.flow() == kY ? 54 : 36) >=
            v.problem.settings.nodeSeparation - 0.1);
  });
}

TEST_CASE("a path that leaves a large cluster and returns does not stretch it, unless ranks are strict") {
  forEachVariant(12, [](Variant& v) {
    v.problem.settings.strictRanks = v.clustered;
    v.cluster({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    for (int node = 2; node < 12; ++node) v.edge(1, node);
    const int count = v.from(2, 5);
    const int first = v.addNodes(count);
    for (int at = 0; at <= count; ++at) v.edge(at == 0 ? 0 : first + at - 1, at == count ? 1 : first + at);
    v.lay();
    REQUIRE((v.along(first + count - 1) < v.along(1) && v.along(0) < v.along(first)) ==
            v.problem.settings.strictRanks);
  });
}

TEST_CASE("the modes of a state machine start side by side") {
  forEachVariant(9, [](Variant& v) {
    for (int first = 0; first < 9; first += 3) {
      v.cluster({first, first + 1, first + 2});
      v.edge(first, first + 1);
      v.edge(first + 1, first + 2);
      v.edge(first + 2, first);
      v.edge(first + v.from(1, 2), (first + 3) % 9);
    }
    v.lay();
    for (const int first : {3, 6}) REQUIRE(v.along(first) == Approx(v.along(0)));
  });
}

TEST_CASE("stages keep their flow, although one has a source of its own and an edge leads back") {
  forEachVariant(8, [](Variant& v) {
    v.cluster({0, 1});
    v.cluster({2, 3, 4});
    v.cluster({5, 6});
    for (const auto& [tail, head] : {std::pair{0, 1}, {1, 2}, {2, 3}, {3, 5}, {5, 6}, {4, 7}, {3, 7}})
      v.edge(tail, head);
    v.edge(v.clustered ? 7 : 6, 0);
    v.lay();
    for (const auto& [before, after] : {std::pair{0, 1}, {1, 2}, {3, 5}, {3, 7}})
      REQUIRE(v.along(before) < v.along(after));
  });
}

TEST_CASE("a width limit is used before more rows are made") {
  forEachVariant(1, [](Variant& v) {
    v.problem.settings.direction = layout::Direction::TopToBottom;
    v.problem.settings.maxWidth = v.from(400, 700);
    const int count = v.from(20, 40);
    v.addNodes(count);
    for (int node = 1; node <= count; ++node) v.edge(0, node);
    v.mayEnclose(1, count / 2);
    v.lay();
    REQUIRE_FALSE(v.result.tooWide);
    std::set<double> rows;
    for (int node = 1; node <= count; ++node) rows.insert(v.y(node));
    REQUIRE(sizeOf(rows) <=
            std::ceil(72 * count / (0.7 * v.problem.settings.maxWidth)) + (v.clustered ? 1 : 0));
  });
}
