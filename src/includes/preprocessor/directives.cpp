#include "includes/preprocessor/directives.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {
namespace {

using DirectiveKind = Directive::Kind;

constexpr size_t kNotFound = std::string_view::npos;
constexpr size_t kLongestRawDelimiter = 16;
constexpr size_t kMostFaults = 100;
constexpr int64_t kStepsToKeepDirective = 40;
constexpr int64_t kStepsToKeepJoint = 4;

constexpr std::pair<std::string_view, DirectiveKind> kKeywords[] = {
    {"define", DirectiveKind::Define},
    {"endif", DirectiveKind::EndIf},
    {"include", DirectiveKind::Include},
    {"if", DirectiveKind::If},
    {"ifdef", DirectiveKind::IfDefined},
    {"ifndef", DirectiveKind::IfNotDefined},
    {"else", DirectiveKind::Else},
    {"elif", DirectiveKind::ElseIf},
    {"elifdef", DirectiveKind::ElseIfDefined},
    {"elifndef", DirectiveKind::ElseIfNotDefined},
    {"undef", DirectiveKind::Undefine},
    {"include_next", DirectiveKind::IncludeNext},
    {"import", DirectiveKind::Import},
};

// The bytes that can change how the rest of a line is read.
constexpr std::array<bool, 256> kEndsPlainRun = [] {
  std::array<bool, 256> table{};
  table['\n'] = table['/'] = table['"'] = table['\''] = true;
  return table;
}();

void unifyLineEnds(std::string& source) {
  size_t kept = source.find('\r');
  if (kept == kNotFound) return;
  for (size_t at = kept; at < source.size(); ++at) {
    const bool isReturn = source[at] == '\r';
    if (isReturn && source[at + 1] == '\n') continue;
    source[kept++] = isReturn ? '\n' : source[at];
  }
  source.resize(kept);
}

// Joins continued lines in place, and returns where the joints are. Like GCC and C++23, it allows blanks
// after the backslash.
std::vector<size_t> joinContinuedLines(std::string& source, int64_t& stepsLeft) {
  std::vector<size_t> joints;
  size_t kept = 0;
  size_t copied = 0;
  const auto keepUpTo = [&](size_t end) {
    if (kept != copied) std::memmove(&source[kept], &source[copied], end - copied);
    kept += end - copied;
  };
  for (size_t at = source.find('\\'); at != kNotFound; at = source.find('\\', at + 1)) {
    const size_t end = source.find_first_not_of(" \t", at + 1);
    if (end == kNotFound || source[end] != '\n') continue;
    if ((stepsLeft -= kStepsToKeepJoint) < 0) break;
    keepUpTo(at);
    joints.push_back(kept);
    copied = end + 1;
  }
  keepUpTo(source.size());
  source.resize(kept);
  return joints;
}

// Splits a directive's text into the macro that it names and the rest.
void takeMacroName(Directive& directive) {
  switch (directive.kind) {
    case DirectiveKind::Define:
    case DirectiveKind::Undefine:
    case DirectiveKind::IfDefined:
    case DirectiveKind::IfNotDefined:
    case DirectiveKind::ElseIfDefined:
    case DirectiveKind::ElseIfNotDefined: directive.name = takeToken(directive.text).text; break;
    case DirectiveKind::PushMacro:
    case DirectiveKind::PopMacro: {
      takeToken(directive.text);
      const std::string_view quoted = takeToken(directive.text).text;
      if (quoted.size() > 2) directive.name = quoted.substr(1, quoted.size() - 2);
      break;
    }
    default: return;
  }
  directive.nameHash = hashText(directive.name);
  directive.definitionHash = hashText(directive.text, ~directive.nameHash);
}

// The macro of "#ifndef A", "#if !defined A" or "#if !defined(A)"; else empty.
std::string_view macroTestedAsUndefined(const Directive& branch) {
  if (branch.kind == DirectiveKind::IfNotDefined) return branch.name;
  std::string_view text = branch.text;
  if (branch.kind != DirectiveKind::If || !takeToken(text).is("!") || !takeToken(text).is("defined"))
    return {};
  Token name = takeToken(text);
  if (name.is("(")) {
    name = takeToken(text);
    if (!takeToken(text).is(")")) return {};
  }
  return name.kind == Token::Kind::Name && text.empty() ? name.text : std::string_view();
}

// A guard spans the file and defines its own macro. One that only gives a macro a default value is none.
void markGuard(std::vector<Directive>& list) {
  const size_t first = !list.empty() && list.front().kind == DirectiveKind::Once ? 1 : 0;
  if (list.size() < first + 3 || list[first].nextBranch != list.size() - 1) return;
  Directive& opening = list[first];
  const std::string_view name = macroTestedAsUndefined(opening);
  const auto definesIt = [&](const Directive& each) {
    return each.kind == DirectiveKind::Define && each.parent == first && each.name == name &&
           (each.text.empty() || (ascii::trimmed(each.text) == "1" && list.size() > first + 3));
  };
  if (name.empty() || std::none_of(list.begin(), list.end(), definesIt)) return;
  opening.kind = DirectiveKind::IfNotDefined;
  opening.isGuard = true;
  opening.name = name;
  opening.nameHash = hashText(name);
  opening.text = {};
}

class DirectiveReader {
 public:
  DirectiveReader(std::string_view text, std::vector<size_t> joints, int64_t steps)
      : text_(text), joints_(std::move(joints)), stepsLeft_(steps) {}

  Directives read() && {
    while (at_ < text_.size() && stepsLeft_ >= 0) readLine();
    if (stepsLeft_ < 0) return {.list = {}, .faults = {}, .storage = {}, .tooLong = true};
    while (!open_.empty()) {
      const Directive& opening = result_.list[branches_[open_.back()]];
      addFault(opening.line, opening.column, "this #if has no #endif");
      add({.kind = DirectiveKind::EndIf, .name = {}, .text = {}}, result_.storage.size());
    }
    starts_.push_back(result_.storage.size());
    for (size_t i = 0; i < result_.list.size(); ++i) {
      result_.list[i].text = {result_.storage.data() + starts_[i], starts_[i + 1] - starts_[i]};
      takeMacroName(result_.list[i]);
    }
    markGuard(result_.list);
    return std::move(result_);
  }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }

  void addFault(int line, int column, const char* message) {
    if (result_.faults.size() < kMostFaults) result_.faults.push_back({line, column, message});
  }

  void readLine() {
    lineStart_ = at_;
    skipBlanksAndComments();
    if (peek() == '#' || (peek() == '%' && peek(1) == ':')) {
      readDirective();
    } else {
      finishLine(false);
    }
    ++at_;
  }

  void readDirective() {
    Directive directive;
    directive.line = lineAt(at_);
    directive.column = static_cast<int>(at_ - lineStart_) + 1;
    at_ += peek() == '#' ? 1 : 2;
    const std::optional<DirectiveKind> kind = readKeyword();
    if (!kind) return finishLine(false);

    directive.kind = *kind;
    stepsLeft_ -= kStepsToKeepDirective;
    std::vector<char>& storage = result_.storage;
    const size_t start = storage.size();
    skipBlanksAndComments();
    if (directive.isInclude()) keepHeaderName();
    finishLine(true);
    while (storage.size() > start && isBlank(storage.back())) storage.pop_back();
    add(directive, start);
  }

  std::optional<DirectiveKind> readKeyword() {
    const std::string_view word = readWord();
    for (const auto& [keyword, kind] : kKeywords) {
      if (word == keyword) return kind;
    }
    return word == "pragma" ? readPragma() : std::nullopt;
  }

  std::optional<DirectiveKind> readPragma() {
    const std::string_view word = readWord();
    if (word == "once") return DirectiveKind::Once;
    if (word == "push_macro") return DirectiveKind::PushMacro;
    if (word == "pop_macro") return DirectiveKind::PopMacro;
    if ((word == "GCC" || word == "clang") && readWord() == "system_header")
      return DirectiveKind::SystemHeader;
    return std::nullopt;
  }

  std::string_view readWord() {
    skipBlanksAndComments();
    const size_t start = at_;
    while (isNameChar(peek())) ++at_;
    return text_.substr(start, at_ - start);
  }

  // In a header's name, neither "//" nor a quote nor a backslash means anything.
  void keepHeaderName() {
    if (peek() != '<' && peek() != '"') return;
    const size_t end = text_.find_first_of(peek() == '<' ? ">\n" : "\"\n", at_ + 1);
    if (end == kNotFound || text_[end] == '\n') return;
    const size_t start = std::exchange(at_, end + 1);
    keepFrom(start);
  }

  void keepFrom(size_t start) {
    if ((stepsLeft_ -= static_cast<int64_t>(at_ - start)) < 0) return;
    result_.storage.insert(result_.storage.end(), text_.data() + start, text_.data() + at_);
  }

  // Moves to the newline that ends the logical line.
  void finishLine(bool keep) {
    for (;;) {
      const size_t start = at_;
      while (at_ < text_.size() && !kEndsPlainRun[static_cast<unsigned char>(text_[at_])]) ++at_;
      const char c = peek();
      const bool isComment = c == '/' && (peek(1) == '/' || peek(1) == '*');
      if (c == '"') {
        if (!skipRawString(start)) at_ = endOfQuoted(text_, at_);
      } else if (c == '\'') {
        const size_t word = startOfWord(start);
        at_ = ascii::isDigit(text_[word]) && isNameChar(peek(1)) ? endOfNumber(text_, at_)
                                                                 : endOfQuoted(text_, at_);
      } else if (c == '/' && !isComment) {
        ++at_;
      }
      if (keep) keepFrom(start);
      if (c == '\n') return;
      if (isComment) {
        skipBlanksAndComments();
        if (keep && --stepsLeft_ >= 0) result_.storage.push_back(' ');
      }
    }
  }

  size_t startOfWord(size_t earliest) const {
    size_t start = at_;
    while (start > earliest && isNameChar(text_[start - 1])) --start;
    return start;
  }

  // False if the quote at hand does not open a raw string.
  bool skipRawString(size_t earliest) {
    const size_t word = startOfWord(earliest);
    const std::string_view prefix = text_.substr(word, at_ - word);
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R") return false;
    const std::string_view head = text_.substr(at_ + 1, kLongestRawDelimiter + 1);
    const size_t length = head.find_first_of("() \\\t\n");
    if (length == kNotFound || head[length] != '(') return false;

    std::string closing = ")";
    (closing += head.substr(0, length)) += '"';
    size_t end = text_.find(closing, at_ + length + 2);
    // Lines are not joined inside a raw string, so a joint breaks up what looks like its end.
    while (end != kNotFound && hasJointWithin(end, end + closing.size())) end = text_.find(closing, end + 1);
    skipPast(end, closing.size(), "this raw string never ends");
    return true;
  }

  bool hasJointWithin(size_t begin, size_t end) const {
    const auto joint = std::upper_bound(joints_.begin(), joints_.end(), begin);
    return joint != joints_.end() && *joint < end;
  }

  void skipBlanksAndComments() {
    for (;;) {
      while (isBlank(peek())) ++at_;
      if (peek() != '/') return;
      if (peek(1) == '/') at_ = std::min(text_.find('\n', at_), text_.size());
      if (peek(1) != '*' || peek() != '/') return;
      skipPast(endOfComment(), 1, "this comment never ends");
    }
  }

  // Looks for the slash, which is far rarer in comments than the star.
  size_t endOfComment() const {
    size_t slash = text_.find('/', at_ + 3);
    while (slash != kNotFound && text_[slash - 1] != '*') slash = text_.find('/', slash + 1);
    return slash;
  }

  void skipPast(size_t found, size_t length, const char* faultIfMissing) {
    if (found == kNotFound) {
      const int line = lineAt(at_);
      addFault(line, static_cast<int>(at_ - lineStart_) + 1, faultIfMissing);
    }
    at_ = found == kNotFound ? text_.size() : found + length;
  }

  // Positions must be asked for in rising order. Moves lineStart_ past comments that span lines.
  int lineAt(size_t position) {
    for (size_t at = text_.find('\n', counted_); at < position; at = text_.find('\n', at + 1)) {
      ++line_;
      lineStart_ = std::max(lineStart_, at + 1);
    }
    counted_ = position;
    for (; jointsCounted_ < joints_.size() && joints_[jointsCounted_] <= position; ++jointsCounted_) ++line_;
    return line_;
  }

  void add(Directive directive, size_t start) {
    if (!branches_.empty()) directive.parent = branches_.back();
    const auto index = static_cast<uint32_t>(result_.list.size());
    if (directive.continuesConditional() || directive.kind == DirectiveKind::EndIf) {
      if (open_.empty()) {
        addFault(directive.line, directive.column, "this directive has no #if before it");
        result_.storage.resize(start);
        return;
      }
      result_.list[branches_.back()].nextBranch = index;
    }
    if (directive.isInclude()) lastInclude_ = index;
    if (directive.opensConditional()) open_.push_back(branches_.size());
    if (directive.opensConditional() || directive.continuesConditional()) branches_.push_back(index);
    if (directive.kind == DirectiveKind::EndIf) closeConditional();
    result_.list.push_back(directive);
    starts_.push_back(start);
  }

  void closeConditional() {
    for (; branches_.size() > open_.back(); branches_.pop_back()) {
      result_.list[branches_.back()].governsInclude = lastInclude_ > branches_.back();
    }
    open_.pop_back();
  }

  std::string_view text_;
  std::vector<size_t> joints_;
  int64_t stepsLeft_;
  size_t at_ = 0;
  size_t lineStart_ = 0;
  size_t counted_ = 0;
  size_t jointsCounted_ = 0;
  int line_ = 1;

  Directives result_;
  std::vector<size_t> starts_;      // of each directive's text in the storage
  std::vector<uint32_t> branches_;  // of all open conditionals
  std::vector<size_t> open_;        // where each open conditional starts in branches_
  uint32_t lastInclude_ = 0;
};

}  // namespace

Directives readDirectives(std::string source, int64_t steps) {
  unifyLineEnds(source);
  std::vector<size_t> joints = joinContinuedLines(source, steps);
  return DirectiveReader(source, std::move(joints), steps).read();
}

}  // namespace sugi::includes
