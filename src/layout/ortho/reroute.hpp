// Takes up one wire at a time and lays it the cheapest way among the others, by length, bends and crossings.
// Its grid has a line in each gap between the things nearby, however narrow, so that a wire is always on one
// side of another and the crossings that it counts are those that remain after nudging.
#pragma once

#include <cstdint>

#include "layout/ortho/obstacles.hpp"

namespace sugi::layout::ortho {

// Visits the faulty wires, then the others from the shortest up, taking its work from `budget` while that
// lasts. Answers whether any wire changed.
bool rerouteWires(Wiring& wiring, Obstacles& obstacles, std::int64_t& budget);

}  // namespace sugi::layout::ortho
