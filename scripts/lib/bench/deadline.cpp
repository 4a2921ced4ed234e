// Converts a graph through the library, and cancels it at a deadline.
// usage: deadline FILE FORMAT SECONDS
// It prints how it ended, the seconds that it took, the longest time without a poll, and the phase before
// that.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <sugi/sugi.hpp>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ostringstream file;
  file << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const std::string dot = file.str();
  const double deadline = std::strtod(argv[3], nullptr);

  const auto start = std::chrono::steady_clock::now();
  double now = 0;
  double longestGap = 0;
  std::string phase = "the start";
  std::string phaseAtPoll = phase;
  std::string phaseBeforeGap = phase;
  const auto poll = [&] {
    const double before = now;
    now = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (now - before > longestGap) {
      longestGap = now - before;
      phaseBeforeGap = phaseAtPoll;
    }
    phaseAtPoll = phase;
  };

  bool cancelled = false;
  sugi::Options options;
  options.phaseDone = [&](std::string_view name) { phase = name; };
  options.cancelled = [&] {
    poll();
    return cancelled = now > deadline;
  };
  const sugi::Output output = sugi::convert(dot, argv[2], options);
  poll();

  const char* outcome = output.ok ? "drawn" : "failed";
  if (cancelled) outcome = output.ok ? "ignored" : "cancelled";
  std::printf("%s %.6f %.6f %s\n", outcome, now, longestGap, phaseBeforeGap.c_str());
  for (const sugi::Diagnostic& diagnostic : output.diagnostics)
    std::fputs(sugi::describe(diagnostic).c_str(), stderr);
}
