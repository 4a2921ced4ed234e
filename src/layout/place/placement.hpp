// Gives every item its x, every layer its y, and every cluster its box and title.
// Ensures: nothing overlaps, and a title has a stretch of its side where no edge need cross.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/place/lineup.hpp"

namespace sugi::layout {

struct Room {
  double frame = 0;      // the width to keep within if the rows allow; 0: any
  double roominess = 1;  // scales the room of passages

  // Either may be empty. One changes what a part wishes; the other may move layers apart once all x are
  // known.
  std::function<void(place::Lineup& lineup, int firstItem)> amendWishes;
  std::function<void()> widenGaps;
};

void placeGrid(const Problem& problem, Grid& grid, const Room& room);

}  // namespace sugi::layout
