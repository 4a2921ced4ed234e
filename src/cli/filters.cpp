#include "cli/filters.hpp"

#include <algorithm>

#include "api/filter.hpp"
#include "cli/delivery.hpp"
#include "cli/program_names.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

using Kind = api::Filter::Kind;

// The exit codes of acyclic.
constexpr int kCyclic = 1;
constexpr int kUndirected = 2;
constexpr int kAcyclicFailed = 255;

struct Program {
  std::string_view name;
  Kind kind;
  std::string_view switches;
  std::string_view valued;
  std::string_view usage;
  int failure = kFailed;
};

constexpr Program kPrograms[] = {
    {"tred", Kind::Tred, "vr?", "o", R"(Usage: tred [-vr?] [-o FILE] [FILE...]
Removes the edges of directed graphs that longer paths imply.
  -r       list the removed edges on standard error
  -v       tell of each graph
  -o FILE  write there, not to standard output
)"},
    {"acyclic", Kind::Acyclic, "nv?", "o", R"(Usage: acyclic [-nv?] [-o FILE] [FILE...]
Reverses edges until a directed graph has no cycle. Exits 0 if it had none,
1 if it had, 2 if it is undirected, and 255 after an error.
  -n       write nothing
  -v       tell what was found
  -o FILE  write there, not to standard output
)",
     kAcyclicFailed},
    {"unflatten", Kind::Unflatten, "f?", "lco", R"(Usage: unflatten [-f?] [-l N] [-c N] [-o FILE] [FILE...]
Makes graphs with many leaves or lone nodes less wide.
  -l N     stagger the length of the edges of leaves from 1 to N
  -f       with -l, also of edges to nodes with one edge in and one out
  -c N     string lone nodes on chains of N invisible edges
  -o FILE  write there, not to standard output
)"},
    {"nop", Kind::Nop, "p?", "", R"(Usage: nop [-p?] [FILE...]
Prints graphs in canonical form.
  -p       only check that they are valid
)"},
};

constexpr std::string_view kSharedUsage = R"(  -?       print this
Without a file it reads standard input. This is sugi, and takes its --limit.
)";

class FilterRun {
 public:
  explicit FilterRun(const Program& program) : program_(program), filter_{program.kind} {
    for (Arguments flags(standingFlags()); !flags.done();) {
      flags.splitJoined(kJoinableSwitches, kJoinableValued);
      if (!takeDrawingFlag(flags, drawing_)) flags.operand();
    }
  }

  int run(Arguments& arguments) {
    while (!arguments.done()) {
      arguments.splitJoined(program_.switches, program_.valued);
      if (answer(arguments)) return kSucceeded;
      if (takeFlag(arguments)) continue;
      if (std::optional<std::string> input = arguments.operand()) inputs_.push_back(std::move(*input));
    }
    if (filter_.unflattening.fans && filter_.unflattening.longestLeafEdge == 0 && !drawing_.quiet)
      printMessage("Warning: -f has no effect without -l\n");
    if (inputs_.empty()) inputs_.emplace_back(kStandardStream);

    OutputGuard guard;
    for (const std::string& input : inputs_) guard.protect(input);
    guard.check(output_);
    for (const std::string& input : inputs_) filterFile(input);
    if (failed_) return program_.failure;
    if (program_.kind == Kind::Acyclic && !anyGraph_) throw Failure{"the input holds no graph"};
    if (output_ != kStandardStream && filter_.writes) writeOutput(output_, held_);
    return status_;
  }

 private:
  bool answer(Arguments& arguments) const {
    if (arguments.flag("-V") || arguments.flag("--version")) {
      printMessage(versionLine(program_.name));
      return true;
    }
    if (!arguments.flag("-?") && !arguments.flag("--help")) return false;
    writeOutput(std::string(kStandardStream), std::string(program_.usage).append(kSharedUsage));
    return true;
  }

  bool takeFlag(Arguments& arguments) {
    const std::string_view word = arguments.peek();
    if (word.starts_with("--limit")) return takeDrawingFlag(arguments, drawing_);
    const std::string letters = std::string(program_.switches).append(program_.valued);
    if (word.size() < 2 || letters.find(word[1]) == std::string::npos) return false;
    if (auto output = arguments.value("-o")) {
      output_ = std::move(*output);
    } else if (const auto length = arguments.number("-l", 0)) {
      filter_.unflattening.longestLeafEdge = *length;
    } else if (const auto edges = arguments.number("-c", 0)) {
      filter_.unflattening.chainEdges = *edges;
    } else if (arguments.flag("-f")) {
      filter_.unflattening.fans = true;
    } else if (arguments.flag("-n") || arguments.flag("-p")) {
      filter_.writes = false;
    } else if (arguments.flag("-r")) {
      listsRemoved_ = true;
    } else if (arguments.flag("-v")) {
      verbose_ = true;
    } else {
      return false;
    }
    return true;
  }

  // As in dot, a file that fails does not stop the others.
  void filterFile(const std::string& input) {
    const Limits& limits = drawing_.options.limits;
    std::string text;
    try {
      readInput(input, limits.inputBytes, text);
    } catch (const Failure& failure) {
      printMessage("Error: " + failure.message + '\n');
      failed_ = true;
      return;
    }
    api::filterEach(text, input == kStandardStream ? "<stdin>" : input, filter_, limits,
                    [this](const api::Filtered& graph) { deliver(graph); });
  }

  void deliver(const api::Filtered& graph) {
    printMessage(messagesOf(graph.output.diagnostics, drawing_));
    anyGraph_ = true;
    failed_ |= !graph.output.ok;
    if (!graph.output.ok) return;
    printMessage(remarksOn(graph));
    if (program_.kind == Kind::Acyclic)
      status_ =
          std::max(status_, !graph.directed ? kUndirected : (graph.changed.empty() ? kSucceeded : kCyclic));
    if (output_ == kStandardStream) {
      writeOutput(output_, graph.output.bytes);
    } else {
      held_ += graph.output.bytes;
    }
  }

  [[nodiscard]] std::string remarksOn(const api::Filtered& graph) const {
    std::string text;
    for (std::size_t i = 0; listsRemoved_ && i < graph.changed.size(); ++i) {
      const auto& [tail, head] = graph.changed[i];
      text.append("removed edge: ")
          .append(graph.name)
          .append(": \"")
          .append(tail)
          .append("\" -> \"")
          .append(head) += "\"\n";
    }
    if (!verbose_) return text;
    text.append("Graph \"").append(graph.name).append("\" ");
    const std::string count = std::to_string(graph.changed.size());
    if (!graph.directed) return text + "is undirected\n";
    if (program_.kind == Kind::Tred) return text + "is reduced; " + count + " removed edges\n";
    return text + (graph.changed.empty() ? "is acyclic\n" : "has cycles; " + count + " reversed edges\n");
  }

  const Program& program_;
  api::Filter filter_;
  Request drawing_;
  std::vector<std::string> inputs_;
  std::string output_{kStandardStream};
  bool listsRemoved_ = false;
  bool verbose_ = false;

  std::string held_;  // for a file, which is written whole or not at all
  bool anyGraph_ = false;
  bool failed_ = false;
  int status_ = kSucceeded;
};

}  // namespace

std::optional<int> runFilter(std::string_view name, Arguments& arguments) {
  for (const Program& program : kPrograms) {
    if (program.name != name) continue;
    // acyclic's 1 is an answer, so its errors need their own code.
    return reportingFaults(program.failure, [&] { return FilterRun(program).run(arguments); });
  }
  return std::nullopt;
}

}  // namespace sugi::cli
