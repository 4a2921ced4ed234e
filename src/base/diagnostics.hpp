// The sink to which every stage reports, and the exception that ends a drawing.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "sugi/diagnostic.hpp"

namespace sugi {

// A place in the source, in bytes. Lines and columns are counted only when something is reported.
using Offset = std::uint32_t;
constexpr Offset kNowhere = 0xffffffff;

constexpr Offset advanced(Offset at, std::size_t bytes) {
  return at == kNowhere ? at : at + static_cast<Offset>(bytes);
}

// An input text, as valid UTF-8 whose lines end in a line feed alone.
struct Source {
  std::string name;
  std::string text;
};

// Thrown by any stage for input that cannot be drawn. The API turns it into an error; it never reaches
// callers.
struct Refusal : std::exception {
  explicit Refusal(std::string cause, Offset where = kNowhere) : message(std::move(cause)), at(where) {}
  [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

  std::string message;
  Offset at;
};

// Messages start in lower case, have no full stop, and show the user's text through quoted().
class Reporter {
 public:
  Reporter() = default;
  explicit Reporter(const Source* source) : source_(source) {}

  void setSource(const Source* source) { source_ = source; }

  // A graph that was built in code has no lines, so its messages name the object that is being worked on: its
  // kind and name, or for an edge the names of its ends. An empty kind ends that.
  void setSubject(std::string_view kind, std::string_view name = {}, std::string_view head = {}) {
    subject_ = {kind, name, head};
  }

  // A message that was given before is dropped, and so is everything after the first hundred.
  void warn(std::string message, Offset at = kNowhere);

  // An error after which the work goes on: the picture is delivered, but a part of it is not as the author
  // meant. The message names the way out. Repeats are dropped as for warnings.
  void flaw(std::string message, Offset at = kNowhere);

  // An error that ended the work.
  void error(std::string message, Offset at = kNowhere);

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
  Diagnostics take() { return std::move(diagnostics_); }

 private:
  struct Subject {
    std::string_view kind, name, head;
  };

  void nameSubject(std::string& message) const;
  void addOnce(Severity severity, std::size_t& count, std::string message, Offset at);
  void add(Severity severity, std::string message, Offset at);

  const Source* source_ = nullptr;
  Subject subject_;
  Diagnostics diagnostics_;
  std::size_t warnings_ = 0;
  std::size_t flaws_ = 0;
  bool failed_ = false;
};

// The text in double quotes, shortened if long, with control characters spelled out.
std::string quoted(std::string_view text);

// "more than 1000 levels of nesting (limit: nesting)", for a field of Limits.
std::string beyondLimit(std::int64_t limit, std::string_view things, std::string_view field);

}  // namespace sugi
