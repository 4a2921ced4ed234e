#include "cli/progress.hpp"

#include <mutex>

#include "cli/system.hpp"

namespace sugi::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};

std::string inMilliseconds(Clock::duration time) {
  const auto micros = std::chrono::duration_cast<std::chrono::microseconds>(time).count();
  return std::to_string(micros / 1000) + '.' + std::to_string(1000 + micros % 1000).substr(1) + " ms";
}

}  // namespace

ProgressLine::ProgressLine(std::size_t total, bool wanted)
    : total_(total), enabled_(wanted && total > 1 && messagesGoToTerminal()) {
  if (enabled_) due_ = Clock::now() + kRedrawInterval;
}

void ProgressLine::advance() {
  ++done_;
  if (!enabled_ || Clock::now() < due_) return;
  due_ = Clock::now() + kRedrawInterval;
  printMessage("\rsugi: " + std::to_string(done_) + '/' + std::to_string(total_) + " files");
  shown_ = true;
}

void ProgressLine::erase() {
  if (shown_) printMessage("\r                               \r");
  shown_ = false;
}

void runWithProgress(Workers workers, std::size_t files, bool wanted, const std::function<void(int)>& task) {
  std::mutex mutex;
  ProgressLine progress(files, wanted);
  workers.run(static_cast<int>(files), [&](int index) {
    task(index);
    const std::lock_guard lock(mutex);
    progress.advance();
  });
}

void PhaseTimes::phaseDone(std::string_view phase) {
  const Clock::time_point now = Clock::now();
  sumOf(phase) += now - last_;
  last_ = now;
}

void PhaseTimes::add(const PhaseTimes& other) {
  for (const auto& [phase, time] : other.sums_) sumOf(phase) += time;
}

Clock::duration& PhaseTimes::sumOf(std::string_view phase) {
  for (auto& [name, time] : sums_) {
    if (name == phase) return time;
  }
  return sums_.emplace_back(phase, Clock::duration::zero()).second;
}

std::string PhaseTimes::line(std::string_view title) const {
  std::string text(title);
  std::string_view separator = ": ";
  Clock::duration total{};
  for (const auto& [phase, time] : sums_) {
    text.append(separator).append(phase).append(" ").append(inMilliseconds(time));
    separator = ", ";
    total += time;
  }
  return text + "; total " + inMilliseconds(total) + '\n';
}

}  // namespace sugi::cli
