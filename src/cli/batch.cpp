#include "cli/batch.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/ascii.hpp"
#include "base/index.hpp"
#include "cli/delivery.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

std::string shownName(const std::string& input) { return input == kStandardStream ? "<stdin>" : input; }

// Which -o writes DOT over the only input, or kNone.
int outputOverInput(const std::vector<std::string>& inputs, const Request& request) {
  for (int at = 0; inputs.size() == 1 && at < sizeOf(request.outputs); ++at) {
    std::string_view format = request.formats[at];
    if (!ascii::isOneOf(ascii::takeUntil(format, ":"), {"canon", "dot", "gv", "xdot", "xdot1.2", "xdot1.4"}))
      continue;
    const std::string identity =
        request.outputs[at] == kStandardStream ? "" : identityOf(request.outputs[at]);
    if (!identity.empty() && identity == identityOf(inputs[0])) return at;
  }
  return kNone;
}

// A source is replaced by all of its graphs, or not at all.
void gatherInFirst(std::vector<Rendering>& graphs, int format) {
  const bool whole = std::none_of(graphs.begin(), graphs.end(),
                                  [](const Rendering& graph) { return graph.outputs.empty(); });
  for (std::size_t at = 0; at < graphs.size(); ++at) {
    if (!whole) graphs[at].outputs.clear();
    if (whole && at > 0) *graphs[0].outputs[format] += std::exchange(*graphs[at].outputs[format], {});
  }
}

class Batch {
 public:
  // Throws Failure if the outputs that are known by now would lose something.
  Batch(const std::vector<std::string>& inputs, const Request& request)
      : inputs_(inputs),
        request_(request),
        overInput_(outputOverInput(inputs, request)),
        waiting_(inputs.size()),
        progress_(inputs.size(), request.nameOutputs && !request.quiet && !request.verbose) {
    if (inputs.size() > 1 && request.outputs.size() > 1) {
      throw Failure{"every -o takes the first graph, so " + request.outputs[1] + " would not get that of " +
                    shownName(inputs[1]) + "; use -O, or run once for each input"};
    }
    if (!request.nameOutputs && request.outputs.empty()) return;
    for (const std::string& path : request.fontFiles) guard_.protect(path);
    for (std::size_t file = 0; overInput_ == kNone && file < inputs.size(); ++file)
      guard_.protect(inputs[file]);
    for (std::size_t file = 0; file < (request.nameOutputs ? inputs.size() : 1); ++file)
      claimOutputs(guard_, request, inputs[file], 1);
  }

  // Any thread may call this.
  void run(std::size_t file) {
    PhaseTimes times;
    try {
      drawFile(file, times);
    } catch (const Failure& failure) {
      hand(file, {false, "Error: " + failure.message + '\n', {}}, false);
    } catch (const std::bad_alloc&) {
      hand(file, {false, "Error: " + inputs_[file] + ": out of memory\n", {}}, false);
    }
    const std::lock_guard lock(mutex_);
    waiting_[file].finished = true;
    allTimes_.add(times);
    publish();
    progress_.advance();
  }

  // Throws Failure.
  [[nodiscard]] int conclude() const {
    if (!request_.nameOutputs && graphsPublished_ == 0 && !failed_) refuseEmpty(inputs_.back());
    if (request_.verbose && inputs_.size() > 1)
      printMessage(allTimes_.line(std::to_string(inputs_.size()) + " files"));
    return !failed_ ? kSucceeded : anyRead_ ? kFailed : kNothingRead;
  }

 private:
  struct Handed {
    Rendering rendering;
    bool isGraph;  // even one that failed, whose files the next may not take
  };

  // What a file has produced ahead of its turn.
  struct Waiting {
    std::vector<Handed> handed;
    bool finished = false;
  };

  // An earlier picture would pass for this input's.
  void refuseEmpty(const std::string& input) const {
    for (const std::string& path : pathsOf(request_, input, 1)) {
      if (!placeOf(path).empty())
        throw Failure{shownName(input) + " holds no graph, so " + path + " is not written"};
    }
  }

  Options optionsFor(const std::string& input, OutputGuard& images, PhaseTimes& times) const {
    Options options = request_.options;
    options.fileName = shownName(input);
    if (inputs_.size() == 1) options.threads = workersFor(request_).count();
    if (request_.verbose) options.phaseDone = [&times](std::string_view phase) { times.phaseDone(phase); };
    options.readFile = [this, &images](std::string_view name) {
      std::optional<std::string> bytes = request_.options.readFile(name);
      if (bytes) images.protect(request_.namedFiles.find(name).value_or(""));
      return bytes;
    };
    return options;
  }

  // Only now is it known which images the graph shows, and that a second graph needs names.
  void guardOutputs(Rendering& rendering, const std::string& input, int number, const OutputGuard& images) {
    try {
      for (const std::string& path : pathsOf(request_, input, number)) images.check(path);
      if (!request_.nameOutputs || number == 1) return;
      const std::lock_guard lock(mutex_);
      claimOutputs(guard_, request_, input, number);
    } catch (const Failure& failure) {
      rendering.fail(failure);
      rendering.outputs.clear();
    }
  }

  void drawFile(std::size_t file, PhaseTimes& times) {
    const std::string& input = inputs_[file];
    const auto phaseDone = [&](std::string_view phase) {
      if (request_.verbose) times.phaseDone(phase);
    };
    OutputGuard images;
    const Options options = optionsFor(input, images, times);
    if (request_.verbose) times.start();
    std::string text;
    readInput(input, options.limits.inputBytes, text);
    anyRead_ = true;
    phaseDone("read");

    int number = 0;
    std::vector<Rendering> held;
    drawEach(text, options, [&](const Drawing& drawing) {
      Rendering rendering = renderAll(drawing, request_, overInput_ != kNone);
      phaseDone("render");
      guardOutputs(rendering, input, ++number, images);
      if (request_.nameOutputs) writeAll(rendering, request_, pathsOf(request_, input, number));
      if (overInput_ == kNone) {
        hand(file, std::move(rendering), true);
      } else {
        held.push_back(std::move(rendering));
      }
      phaseDone("write");
      return true;
    });
    gatherInFirst(held, overInput_);
    for (Rendering& rendering : held) hand(file, std::move(rendering), true);
    if (request_.nameOutputs && number == 0) refuseEmpty(input);
    if (request_.verbose) hand(file, {true, times.line(options.fileName), {}}, false);
  }

  void hand(std::size_t file, Rendering rendering, bool isGraph) {
    if (rendering.ok && rendering.messages.empty() && rendering.outputs.empty()) return;
    const std::lock_guard lock(mutex_);
    waiting_[file].handed.push_back({std::move(rendering), isGraph});
    publish();
  }

  // Writes all whose turn has come.
  void publish() {
    for (; turn_ < waiting_.size(); ++turn_) {
      for (auto& [rendering, isGraph] : waiting_[turn_].handed) {
        if (isGraph) writeAll(rendering, request_, pathsOf(request_, inputs_[turn_], ++graphsPublished_));
        if (!rendering.messages.empty()) progress_.erase();
        printMessage(rendering.messages);
        failed_ |= !rendering.ok;
      }
      waiting_[turn_].handed.clear();
      if (!waiting_[turn_].finished) return;
    }
  }

  const std::vector<std::string>& inputs_;
  const Request& request_;
  int overInput_;
  std::atomic<bool> anyRead_{false};

  std::mutex mutex_;  // guards the rest
  OutputGuard guard_;
  std::vector<Waiting> waiting_;
  std::size_t turn_ = 0;
  int graphsPublished_ = 0;
  bool failed_ = false;
  ProgressLine progress_;
  PhaseTimes allTimes_;
};

}  // namespace

int drawFiles(const std::vector<std::string>& inputs, const Request& request) {
  Batch batch(inputs, request);
  const Workers workers = inputs.size() > 1 ? workersFor(request) : Workers();
  workers.run(sizeOf(inputs), [&](int file) { batch.run(static_cast<std::size_t>(file)); });
  return batch.conclude();
}

}  // namespace sugi::cli
