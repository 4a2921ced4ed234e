// What the command line says about its own work: a progress line, and the times of -v.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "base/workers.hpp"

namespace sugi::cli {

using Clock = std::chrono::steady_clock;

// "12/300 files" on a terminal, once the work has lasted long enough to wonder. The caller does the locking.
class ProgressLine {
 public:
  ProgressLine(std::size_t total, bool wanted);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  void advance();

  // Before anything else is printed.
  void erase();

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  bool enabled_;
  bool shown_ = false;
  Clock::time_point due_;
};

// Workers::run with a progress line.
void runWithProgress(Workers workers, std::size_t files, bool wanted, const std::function<void(int)>& task);

// Sums of time by phase, in order of first appearance.
class PhaseTimes {
 public:
  void start() { last_ = Clock::now(); }

  // The time since the last call, or since start(), goes to this phase.
  void phaseDone(std::string_view phase);

  void add(const PhaseTimes& other);

  // "title: read 0.012 ms, parse 0.034 ms; total 0.046 ms", with a newline.
  [[nodiscard]] std::string line(std::string_view title) const;

 private:
  Clock::duration& sumOf(std::string_view phase);

  std::vector<std::pair<std::string, Clock::duration>> sums_;
  Clock::time_point last_;
};

}  // namespace sugi::cli
