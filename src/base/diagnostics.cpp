#include "base/diagnostics.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace sugi {
namespace {

constexpr std::size_t kMostShown = 100;    // of each severity
constexpr std::size_t kLongestQuote = 80;  // bytes
constexpr std::size_t kExcerptReach = 60;  // bytes shown on either side of the caret

bool isControl(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

std::size_t characterStart(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && utf8::isContinuation(text[at])) --at;
  return at;
}

std::string excerptOf(std::string_view line, std::size_t caret) {
  const std::size_t from = characterStart(line, caret > kExcerptReach ? caret - kExcerptReach : 0);
  const std::size_t to = characterStart(line, std::min(line.size(), caret + kExcerptReach));
  std::string excerpt = from > 0 ? "..." : "";
  const std::size_t indent = excerpt.size() + utf8::length(line.substr(from, caret - from));
  for (const char c : line.substr(from, to - from)) excerpt += isControl(c) ? ' ' : c;
  if (to < line.size()) excerpt += "...";
  return excerpt + '\n' + std::string(indent, ' ') + '^';
}

void locate(Diagnostic& diagnostic, std::string_view text, std::size_t at) {
  at = characterStart(text, std::min(at, text.size()));
  const std::string_view before = text.substr(0, at);
  const std::size_t start = before.rfind('\n') + 1;
  diagnostic.line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
  diagnostic.column = 1 + static_cast<int>(utf8::length(before.substr(start)));
  if (diagnostic.severity == Severity::Error) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    diagnostic.excerpt = excerptOf(text.substr(start, end - start), at - start);
  }
}

}  // namespace

void Reporter::warn(std::string message, Offset at) {
  addOnce(Severity::Warning, warnings_, std::move(message), at);
}

void Reporter::flaw(std::string message, Offset at) {
  addOnce(Severity::Error, flaws_, std::move(message), at);
}

void Reporter::error(std::string message, Offset at) {
  failed_ = true;
  add(Severity::Error, std::move(message), at);
}

void Reporter::addOnce(Severity severity, std::size_t& count, std::string message, Offset at) {
  if (count > kMostShown) return;
  for (const Diagnostic& earlier : diagnostics_) {
    if (earlier.message.ends_with(message)) return;  // whichever subject it names
  }
  if (count++ < kMostShown) return add(severity, std::move(message), at);
  add(severity,
      severity == Severity::Error ? "further errors are not shown" : "further warnings are not shown",
      kNowhere);
}

void Reporter::add(Severity severity, std::string message, Offset at) {
  Diagnostic& diagnostic = diagnostics_.emplace_back(Diagnostic{severity, std::move(message)});
  if (source_ == nullptr) return;
  diagnostic.file = source_->name;
  if (at != kNowhere) locate(diagnostic, source_->text, at);
  if (source_->text.empty() && !subject_.kind.empty()) nameSubject(diagnostic.message);
}

void Reporter::nameSubject(std::string& message) const {
  std::string subject(subject_.kind);
  const bool isEdge = subject == "edge";
  subject.append(isEdge ? " from " : " ").append(quoted(subject_.name));
  if (isEdge) subject.append(" to ").append(quoted(subject_.head));
  if (message.find(subject) == std::string::npos) message.insert(0, subject.append(": "));
}

std::string quoted(std::string_view text) {
  const std::size_t shown = text.size() > kLongestQuote ? characterStart(text, kLongestQuote) : text.size();
  std::string result = "\"";
  for (const char c : text.substr(0, shown)) {
    if (c == '\n') {
      result += "\\n";
    } else if (isControl(c)) {
      constexpr std::string_view kDigits = "0123456789abcdef";
      result += {'\\', 'x', kDigits[c >> 4], kDigits[c & 15]};
    } else {
      result += c;
    }
  }
  return result + (shown < text.size() ? "...\"" : "\"");
}

std::string beyondLimit(std::int64_t limit, std::string_view things, std::string_view field) {
  return "more than " + std::to_string(limit) + " " + std::string(things) + " (limit: " + std::string(field) +
         ")";
}

std::string describe(const Diagnostic& diagnostic) {
  std::string place = diagnostic.file;
  if (diagnostic.line > 0) {
    place += (place.empty() ? "line " : ":") + std::to_string(diagnostic.line);
    if (diagnostic.column > 0) place += ":" + std::to_string(diagnostic.column);
  }
  std::string text = diagnostic.severity == Severity::Error ? "Error: " : "Warning: ";
  if (!place.empty()) text += place + ": ";
  text += diagnostic.message + '\n';
  if (!diagnostic.excerpt.empty()) text += diagnostic.excerpt + '\n';
  return text;
}

}  // namespace sugi
