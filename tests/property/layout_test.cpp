// Random problems, each checked against every contract and invariant. The environment may set
//   SUGI_PROPERTY_COUNT     how many mixed problems to try
//   SUGI_PROPERTY_SEED      the first seed
//   SUGI_PROPERTY_FEATURES  the features to mix, such as "clusters,ports"; by default all
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "../support/catch.hpp"
#include "../support/invariants.hpp"
#include "../support/problem_text.hpp"
#include "../support/random_problem.hpp"
#include "base/random.hpp"
#include "layout/arrange.hpp"
#include "layout/check/contracts.hpp"

using namespace sugi;
using namespace sugi::layout;
using namespace sugi::testing;

namespace {

int setting(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

unsigned featuresToMix() {
  const char* text = std::getenv("SUGI_PROPERTY_FEATURES");
  if (text == nullptr) return kAllFeatures;
  unsigned features = 0;
  for (unsigned bit = 0; bit < kFeatureNames.size(); ++bit) {
    if (std::string_view(text).find(kFeatureNames[bit]) != std::string_view::npos) features |= 1U << bit;
  }
  return features;
}

// About half of them, so that features meet in every company.
unsigned someOf(unsigned features, int seed) {
  return features & static_cast<unsigned>(Random(~seed).next());
}

using Check = std::vector<Fault> (*)(const Problem&, const Result&);

// A broken contract is a fault too.
std::vector<Fault> faultsOf(Check check, const Problem& problem, Result& result) {
  try {
    result = arrange(problem, {{}, {}, checkContract});
  } catch (const std::logic_error& broken) {
    return {{broken.what(), "this contract is broken"}};
  }
  return check(problem, result);
}

Result requireNone(Check check, const Problem& problem, const std::string& name) {
  Result result;
  const std::vector<Fault> faults = faultsOf(check, problem, result);
  if (faults.empty()) {
    SUCCEED();
    return result;
  }
  const Problem small = shrunk(problem, [&](const Problem& candidate) {
    return describe(faultsOf(check, candidate, result)).find(faults[0].kind) != std::string::npos;
  });
  FAIL(name << ", cut down to\n"
            << toDot(small) << describe(faultsOf(check, small, result))
            << "To keep it, put this in tests/property/problems:\n"
            << toText(small));
  return result;
}

// Answers the blemishes.
std::vector<Fault> requireInvariants(int seed, unsigned features) {
  const Problem problem = randomProblem(seed, features);
  return blemishes(problem, requireNone(brokenInvariants, problem, "seed " + std::to_string(seed)));
}

// Those of a layout, so that nothing need overlap.
void givePlaces(Problem& problem, bool edgesToo) {
  const Result placed = arrange(problem);
  Given& given = problem.given.emplace();
  for (const PlacedNode& node : placed.nodes) given.nodes.push_back({node.centre});
  for (const PlacedCluster& cluster : placed.clusters) given.clusters.push_back({cluster.box, cluster.title});
  for (int e = 0; edgesToo && e < sizeOf(placed.edges); ++e) {
    const RoutedEdge& edge = placed.edges[e];
    const std::span<const Point> curve = placed.curve(edge);
    given.edges.push_back({{curve.begin(), curve.end()}, edge.tailTip, edge.headTip, edge.label, {}, {}, {}});
  }
}

// Of mixed problems. Going round a cluster is not worth any detour, and a crowd may leave a label no room.
double toleratedShareOf(const std::string& blemish) {
  if (blemish == "edge through foreign cluster") return 0.03;
  return blemish == "edge behind label" ? 0.006 : 0.0015;
}

}  // namespace

TEST_CASE("each feature alone keeps the invariants") {
  for (unsigned bit = 0; bit < kFeatureNames.size(); ++bit) {
    INFO(kFeatureNames[bit]);
    for (int seed = 0; seed < 15; ++seed) requireInvariants(seed, 1U << bit);
  }
}

TEST_CASE("mixed features keep the invariants, and seldom leave a blemish") {
  const int first = setting("SUGI_PROPERTY_SEED", 0);
  const int count = setting("SUGI_PROPERTY_COUNT", 600);
  const unsigned features = featuresToMix();
  std::map<std::string, int> blemished;
  for (int seed = first; seed < first + count; ++seed) {
    for (const Fault& fault : requireInvariants(seed, someOf(features, seed))) ++blemished[fault.kind];
  }
  constexpr int kByChance = 6;
  for (const auto& [kind, problems] : blemished) {
    WARN(kind << ": " << problems << " of " << count);
    if (features == kAllFeatures) CHECK(problems <= toleratedShareOf(kind) * count + kByChance);
  }
}

TEST_CASE("lanes, directions, docks, least sizes and border edges keep the invariants in any company") {
  const int first = setting("SUGI_PROPERTY_SEED", 0);
  for (int seed = first; seed < first + setting("SUGI_PROPERTY_COUNT", 3000) / 5; ++seed) {
    Problem problem = randomProblem(seed, someOf(featuresToMix() | kArrangements, seed));
    const Result result = requireNone(brokenInvariants, problem, "seed " + std::to_string(seed));
    if (seed % 4 != 0) continue;
    for (int node = 0; node < sizeOf(problem.nodes); ++node) {  // again like that one, with some nodes new
      if (node % 5 != 4) problem.nodes[node].earlier = result.nodes[node].centre;
    }
    requireNone(brokenInvariants, problem, "seed " + std::to_string(seed) + " like itself");
  }
}

TEST_CASE("given places stay, and the rest keeps the invariants") {
  const int first = setting("SUGI_PROPERTY_SEED", 0);
  for (int seed = first; seed < first + setting("SUGI_PROPERTY_COUNT", 3000) / 10; ++seed) {
    Problem problem = randomProblem(seed, someOf(featuresToMix() | kArrangements, seed));
    givePlaces(problem, seed % 2 == 1);
    Result result;
    INFO("seed " << seed << "\n" << toDot(problem));
    const std::string faults = describe(faultsOf(brokenInvariants, problem, result));
    INFO(faults);
    REQUIRE(faults.empty());
  }
}

TEST_CASE("problems that once broke an invariant keep them all") {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(SUGI_SOURCE_DIR "/tests/property/problems")) {
    std::ifstream stream(file.path());
    Problem problem = problemFromText({std::istreambuf_iterator<char>(stream), {}});
    REQUIRE_FALSE(problem.edges.empty());
    requireNone(brokenInvariants, problem, file.path().filename().string());
    if (file.path().filename().string().starts_with("given-")) {
      givePlaces(problem, false);
      Result result;
      CHECK(describe(faultsOf(brokenInvariants, problem, result)).empty());
    }
    ++count;
  }
  CHECK(count >= 11);
}

TEST_CASE("a problem that is kept as text gives the same drawing") {
  for (int seed = 0; seed < 60; ++seed) {
    const Problem problem = randomProblem(seed, someOf(kAllFeatures | kArrangements, seed));
    INFO("seed " << seed);
    REQUIRE((arrange(problemFromText(toText(problem))).points == arrange(problem).points));
  }
}

TEST_CASE("plain graphs with labels have no blemish") {
  for (int seed = 0; seed < setting("SUGI_PROPERTY_COUNT", 600) / 10; ++seed) {
    const Problem problem =
        randomProblem(seed, kLabels | someOf(kShapes | kDirections | kCycles | kPacking, seed));
    requireNone(blemishes, problem, "seed " + std::to_string(seed));
  }
}

TEST_CASE("the same problem gives the same drawing") {
  for (int seed = 0; seed < 40; ++seed) {
    const Problem problem = randomProblem(seed, someOf(kAllFeatures, seed));
    const Result first = arrange(problem);
    const Result second = arrange(problem);
    const auto samePlace = [](const PlacedNode& a, const PlacedNode& b) { return a.centre == b.centre; };
    INFO("seed " << seed);
    REQUIRE(std::equal(first.nodes.begin(), first.nodes.end(), second.nodes.begin(), samePlace));
    REQUIRE((first.points == second.points));
  }
}
