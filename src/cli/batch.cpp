#include "cli/batch.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "cli/delivery.hpp"
#include "cli/failure.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
#include "cli/threads.hpp"

namespace sugi::cli {
namespace {

class Batch {
 public:
  Batch(const std::vector<std::string>& inputs, const Request& request)
      : inputs_(inputs),
        request_(request),
        waiting_(inputs.size()),
        progress_(inputs.size(), request.nameOutputs && !request.quiet && !request.verbose) {}

  // Each thread runs this until no file is left.
  void work() {
    Worker worker{request_.options, {}, {}};
    if (inputs_.size() == 1) worker.options.threads = threadCount(request_.jobs);
    if (request_.verbose)
      worker.options.phaseDone = [&](std::string_view phase) { worker.times.phaseDone(phase); };
    for (std::size_t file; (file = nextFile_++) < inputs_.size();) {
      try {
        drawFile(file, worker);
      } catch (const Failure& failure) {
        hand(file, {false, "Error: " + failure.message + '\n', {}});
      } catch (const std::bad_alloc&) {
        hand(file, {false, "Error: " + inputs_[file] + ": out of memory\n", {}});
      }
      finish(file, worker.times);
    }
  }

  [[nodiscard]] int conclude() const {
    if (request_.verbose && inputs_.size() > 1)
      printMessage(allTimes_.line(std::to_string(inputs_.size()) + " files"));
    return !failed_ ? kSucceeded : anyRead_ ? kFailed : kNothingRead;
  }

 private:
  struct Worker {
    Options options;
    std::string text;
    PhaseTimes times;
  };

  // What a file has produced ahead of its turn.
  struct Waiting {
    std::vector<Rendering> renderings;
    bool finished = false;
  };

  void drawFile(std::size_t file, Worker& worker) {
    const std::string& input = inputs_[file];
    const auto phaseDone = [&](std::string_view phase) {
      if (request_.verbose) worker.times.phaseDone(phase);
    };
    worker.options.fileName = input == kStandardStream ? "<stdin>" : input;
    worker.times = {};
    if (request_.verbose) worker.times.start();
    readInput(input, worker.options.limits.inputBytes, worker.text);
    anyRead_ = true;
    phaseDone("read");

    int number = 0;
    drawEach(worker.text, worker.options, [&](const Drawing& drawing) {
      Rendering rendering = renderAll(drawing, request_);
      phaseDone("render");
      if (request_.nameOutputs) writeBeside(rendering, request_, input, ++number);
      hand(file, std::move(rendering));
      phaseDone("write");
      return true;
    });
    if (request_.verbose) hand(file, {true, worker.times.line(worker.options.fileName), {}});
  }

  void hand(std::size_t file, Rendering rendering) {
    if (rendering.ok && rendering.messages.empty() && rendering.outputs.empty()) return;
    const std::lock_guard lock(mutex_);
    waiting_[file].renderings.push_back(std::move(rendering));
    publish();
  }

  void finish(std::size_t file, const PhaseTimes& times) {
    const std::lock_guard lock(mutex_);
    waiting_[file].finished = true;
    allTimes_.add(times);
    publish();
    progress_.advance();
  }

  // Writes all whose turn has come.
  void publish() {
    for (; turn_ < waiting_.size(); ++turn_) {
      for (Rendering& rendering : waiting_[turn_].renderings) {
        if (!rendering.outputs.empty()) writeInTurn(rendering, request_, std::exchange(firstGraph_, false));
        if (!rendering.messages.empty()) progress_.erase();
        printMessage(rendering.messages);
        failed_ |= !rendering.ok;
      }
      waiting_[turn_].renderings.clear();
      if (!waiting_[turn_].finished) return;
    }
  }

  const std::vector<std::string>& inputs_;
  const Request& request_;
  std::atomic<std::size_t> nextFile_{0};
  std::atomic<bool> anyRead_{false};

  std::mutex mutex_;  // guards the rest
  std::vector<Waiting> waiting_;
  std::size_t turn_ = 0;
  bool firstGraph_ = true;
  bool failed_ = false;
  ProgressLine progress_;
  PhaseTimes allTimes_;
};

}  // namespace

int drawFiles(const std::vector<std::string>& inputs, const Request& request) {
  Batch batch(inputs, request);
  runOnThreads(request.jobs, inputs.size(), [&] { batch.work(); });
  return batch.conclude();
}

}  // namespace sugi::cli
