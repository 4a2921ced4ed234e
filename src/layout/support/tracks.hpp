// Channel routing (Hashimoto, Stevens 1971): lines that run side by side in one gap get a track each.
#pragma once

#include <span>
#include <vector>

#include "base/cancellation.hpp"

namespace sugi::layout {

// A line along the channel, with the lines that join it from both sides.
struct Bus {
  std::vector<double> uppers;  // the x of the lines that come down to it
  std::vector<double> lowers;  // and of those that go on from it
  double left = 0;
  double right = 0;
  int track = 0;  // the answer, from the top

  // Sorts the joins, and sets the ends by them.
  void measure();
};

// From the top, so that buses with two joins cross only where they must (after Sander 2004).
void sortBuses(std::span<Bus*> buses);

// The fewest tracks, whatever the crossings (the left-edge method). Returns their number.
int packTracks(std::span<Bus*> buses, double clearance);

// Few tracks, with the buses that overlap stacked in the order in which they cross least.
int assignTracks(std::span<Bus*> buses, Cancellation& cancellation);

}  // namespace sugi::layout
