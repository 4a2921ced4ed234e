// What the caller lends to layout.
#pragma once

#include <functional>

#include "base/cancellation.hpp"
#include "base/workers.hpp"

namespace sugi::layout {

// In the order in which they run; pipeline.cpp says what each does.
enum class Pass : std::uint8_t {
  Upright,
  Rank,
  Fold,
  Bundle,
  Order,
  Layer,
  AssignX,
  Channels,
  AssignY,
  Place,
  RouteLayered,
  TurnBack,
  RouteFree,
  Ortho,
  Curves,
  Labels,
  Normalise
};

struct State;

struct Context {
  Cancellation cancellation;
  Workers workers;
  std::function<void(Pass, const State&)> observer;  // if not empty, it is called after each pass
};

}  // namespace sugi::layout
