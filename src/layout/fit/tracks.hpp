// Gives each bus between two rows a level track, as in channel routing (Hashimoto, Stevens 1971). Buses that
// overlap are stacked in the order in which they cross least.
#pragma once

#include <span>
#include <vector>

namespace sugi::layout::fit {

struct Bus {
  std::vector<double> uppers;  // the x of the lines that come down to it, sorted
  std::vector<double> lowers;  // and of those that go on from it
  double left = 0;
  double right = 0;
  int track = 0;  // the answer, from the top
};

// Returns the number of tracks.
int assignTracks(std::span<Bus*> buses);

}  // namespace sugi::layout::fit
