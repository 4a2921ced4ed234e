// Random problems, each checked against every invariant. The environment may set
//   SUGI_PROPERTY_COUNT     how many mixed problems to try
//   SUGI_PROPERTY_SEED      the first seed
//   SUGI_PROPERTY_FEATURES  the features to mix, such as "clusters,ports"; by default all
#include <cstdlib>

#include "../support/catch.hpp"
#include "../support/invariants.hpp"
#include "../support/random_problem.hpp"
#include "base/random.hpp"
#include "layout/pipeline.hpp"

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

void requireInvariants(int seed, unsigned features) {
  const Problem problem = randomProblem(seed, features);
  const std::vector<Fault> faults = brokenInvariants(problem, arrange(problem));
  if (faults.empty()) {
    SUCCEED();
    return;
  }
  const Problem small = shrunk(problem, [&](const Problem& candidate) {
    return describe(brokenInvariants(candidate, arrange(candidate))).find(faults[0].kind) !=
           std::string::npos;
  });
  FAIL("seed " << seed << ", cut down to\n"
               << toDot(small) << describe(brokenInvariants(small, arrange(small))));
}

}  // namespace

TEST_CASE("each feature alone keeps the invariants") {
  for (unsigned bit = 0; bit < kFeatureNames.size(); ++bit) {
    INFO(kFeatureNames[bit]);
    for (int seed = 0; seed < 15; ++seed) requireInvariants(seed, 1U << bit);
  }
}

TEST_CASE("mixed features keep the invariants") {
  const int first = setting("SUGI_PROPERTY_SEED", 0);
  const int count = setting("SUGI_PROPERTY_COUNT", 600);
  const unsigned features = featuresToMix();
  for (int seed = first; seed < first + count; ++seed) requireInvariants(seed, someOf(features, seed));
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
