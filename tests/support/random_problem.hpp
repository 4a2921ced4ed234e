// Seeded layout problems that mix any of the features, and a way to cut a failing one down.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "layout/problem.hpp"

namespace sugi::testing {

// Bits, in the order of kFeatureNames.
enum Feature : unsigned {
  kShapes = 1U << 0U,
  kDirections = 1U << 1U,
  kSpacing = 1U << 2U,  // separations, equal ranks, aspect
  kCycles = 1U << 3U,
  kLoops = 1U << 4U,
  kWeights = 1U << 5U,  // and least lengths, free and invisible edges, groups, ordering
  kLabels = 1U << 6U,
  kOuterLabels = 1U << 7U,  // and end labels
  kClusters = 1U << 8U,
  kTitles = 1U << 9U,
  kCompound = 1U << 10U,
  kRankGroups = 1U << 11U,
  kPorts = 1U << 12U,
  kCompass = 1U << 13U,
  kSharedEnds = 1U << 14U,  // and unclipped ends, concentrate
  kRoutings = 1U << 15U,
  kOrtho = 1U << 16U,
  kPacking = 1U << 17U,
  kWidthLimit = 1U << 18U,
  kAllFeatures = (1U << 19U) - 1,  // that the passes take as they are

  kLanes = 1U << 19U,
  kClusterDirections = 1U << 20U,
  kDocks = 1U << 21U,
  kLeastSizes = 1U << 22U,
  kBorderEdges = 1U << 23U,  // and stand-ins
  kArrangements = (1U << 24U) - 1 - kAllFeatures,
};

constexpr std::array<std::string_view, 24> kFeatureNames{
    "shapes",   "flows",   "spacing",  "cycles", "loops",      "weights", "labels", "outer",
    "clusters", "titles",  "compound", "ranks",  "ports",      "compass", "shared", "routings",
    "ortho",    "packing", "maxwidth", "lanes",  "clusterdir", "docks",   "least",  "borders"};

// Most are small, since faults show there too and are easier to read.
layout::Problem randomProblem(std::uint64_t seed, unsigned features);

// Removes parts and resets attributes one at a time, for as long as `fails` holds.
layout::Problem shrunk(layout::Problem problem, const std::function<bool(const layout::Problem&)>& fails);

// A graph that gives about the same problem. Ports must be the cells of one row or one column.
std::string toDot(const layout::Problem& problem);

}  // namespace sugi::testing
