#include "parse/label/record.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "parse/label/html.hpp"

namespace sugi::parse {
namespace {

constexpr bool endsField(char c) { return c == '{' || c == '}' || c == '|'; }
constexpr bool isRecordSyntax(char c) { return endsField(c) || c == '<' || c == '>'; }
constexpr bool isBeyondAscii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

// The text of a field or the name of a port. Unescaped white space only separates words.
class Words {
 public:
  void clear() {
    text_.clear();
    softSpaceAtEnd_ = false;
  }

  void append(std::string_view source) {
    for (std::size_t at = 0; at < source.size(); ++at) {
      const char c = source[at];
      if (c == '\n' || c == '\r' || c == '\t') continue;
      if (c == ' ') {
        if (text_.empty() || text_.back() == ' ') continue;
        text_ += ' ';
      } else if (c == '\\' && at + 1 < source.size()) {
        const char escaped = source[++at];
        if (escaped != ' ' && !isRecordSyntax(escaped)) text_ += '\\';
        text_ += escaped;
      } else {
        const std::size_t start = at;
        while (at + 1 < source.size() && isOrdinary(source[at + 1])) ++at;
        text_.append(source.data() + start, at + 1 - start);
      }
      softSpaceAtEnd_ = c == ' ';
    }
  }

  [[nodiscard]] std::string_view text() const {
    return std::string_view(text_).substr(0, text_.size() - (softSpaceAtEnd_ ? 1 : 0));
  }

 private:
  static bool isOrdinary(char c) { return static_cast<unsigned char>(c) > ' ' && c != '\\'; }

  std::string text_;
  bool softSpaceAtEnd_ = false;
};

class RecordParser {
 public:
  RecordParser(std::string_view label, bool html, const Limits& limits, Arena& arena,
               Cancellation& cancellation, Record& record)
      : label_(label),
        html_(html),
        limits_(limits),
        arena_(arena),
        cancellation_(cancellation),
        record_(record) {}

  void parse() {
    record_.fields.assign(1, Field{0, true, {}, {}});
    record_.remarks.clear();
    record_.fault.reset();
    readFields();
    if (!record_.fault && open_.empty() && next('}')) readPastSurplusBrace();
    checkEnd();
    record_.fields.front().end = count();
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(record_.fields.size()); }
  [[nodiscard]] bool next(char c) const { return at_ < label_.size() && label_[at_] == c; }

  bool take(char c) {
    if (!next(c)) return false;
    ++at_;
    return true;
  }

  void fail(std::string message) {
    if (!record_.fault) record_.fault = LabelFault{std::move(message), at_};
  }

  void checkLimit(std::int64_t count, std::int64_t limit, std::string_view things, std::string_view field) {
    if (count > limit && !record_.fault)
      record_.fault = LabelFault{beyondLimit(limit, things, field), at_, true};
  }

  void checkEnd() {
    if (at_ < label_.size()) {
      std::size_t end = at_;
      utf8::next(label_, end);
      fail("unexpected " + quoted(label_.substr(at_, end - at_)) +
           (isRecordSyntax(label_[at_]) ? " (to show it, put a backslash before it)" : " after \"}\""));
    }
    if (!open_.empty()) fail("a \"{\" is not closed");
  }

  // Beside a brace, dot takes an escaped space for white space too, and the characters beyond ASCII that
  // follow a space.
  [[nodiscard]] std::size_t afterSpaces() const {
    std::size_t at = at_;
    while (at < label_.size()) {
      if (label_.substr(at).starts_with("\\ ")) ++at;
      if (label_[at] != ' ' && !ascii::isControl(label_[at])) break;
      if (label_[at++] != ' ') continue;
      while (at < label_.size() && isBeyondAscii(label_[at])) ++at;
    }
    return at;
  }

  void skipSpaces(std::size_t end) {
    const std::string_view skipped = label_.substr(at_, end - at_);
    if (std::any_of(skipped.begin(), skipped.end(), isBeyondAscii) && record_.remarks.size() < kMostRemarks) {
      record_.remarks.push_back(
          {"the text " + quoted(ascii::trimmed(skipped)) + " is not shown, since it is in no field", at_});
    }
    at_ = end;
  }

  // Spaces before anything else stay, since they may belong to the text.
  bool takeAfterSpaces(char c) {
    const std::size_t at = afterSpaces();
    if (at == label_.size() || label_[at] != c) return false;
    skipSpaces(at);
    return take(c);
  }

  void readFields() {
    do {
      openLists();
      readLeaf();
      closeLists();
    } while (!record_.fault && take('|'));
  }

  // Returns whether more follows them.
  bool skipSurplusBraces() {
    while (takeAfterSpaces('}')) skipSpaces(afterSpaces());
    return at_ < label_.size();
  }

  // dot ends the label at this brace, whatever follows. So the rest cannot be a fault: it is drawn if it
  // reads as fields of plain text, and else left out.
  void readPastSurplusBrace() {
    const std::size_t brace = at_;
    const std::size_t fields = record_.fields.size();
    if (!skipSurplusBraces()) return;
    if (!html_) {
      do {
        take('|');
        readFields();
      } while (!record_.fault && open_.empty() && next('}') && skipSurplusBraces());
    }
    checkEnd();
    if (!record_.fault) return record_.remarks.push_back({"a \"}\" that closes nothing is ignored", brace});
    if (record_.fault->pastLimit) return;
    record_.remarks.push_back({"what follows a \"}\" that closes nothing is not shown", brace});
    record_.fault.reset();
    record_.fields.resize(fields);
    open_.clear();
    at_ = label_.size();
  }

  void openLists() {
    while (!record_.fault && takeAfterSpaces('{')) {
      open_.push_back(count());
      record_.fields.push_back({0, true, {}, {}});
      checkLimit(std::ssize(open_), limits_.nesting, "levels of fields", "nesting");
    }
  }

  void closeLists() {
    while (!open_.empty() && take('}')) {
      record_.fields[open_.back()].end = count();
      open_.pop_back();
      skipSpaces(afterSpaces());
    }
  }

  void readLeaf() {
    cancellation_.count();
    Field field{count() + 1, false, {}, {}, at_};
    html_ ? readMarkupField(field) : readPlainField(field);
    record_.fields.push_back(field);
    checkLimit(count(), limits_.tableCells, "fields", "tableCells");
  }

  // One pair of angle brackets is a port, wherever it stands. Among more of them, as in "<in> a -> b" or
  // "operator<<", only a pair at the start is.
  void readPlainField(Field& field) {
    std::size_t brackets = 0;
    std::size_t places[3] = {};  // of the first ones
    for (; at_ < label_.size() && !endsField(label_[at_]); ++at_) {
      if (next('\\') && at_ + 1 < label_.size()) {
        ++at_;
      } else if ((next('<') || next('>')) && brackets++ < std::size(places)) {
        places[brackets - 1] = at_;
      }
    }
    const auto between = [this](std::size_t from, std::size_t to) { return label_.substr(from, to - from); };
    const bool pair = brackets >= 2 && label_[places[0]] == '<' && label_[places[1]] == '>';
    const bool port = pair && (brackets == 2 || ascii::trimmed(between(field.at, places[0])).empty());

    words_.clear();
    if (port) {
      words_.append(between(places[0] + 1, places[1]));
      field.port = arena_.keep(ascii::trimmed(words_.text()));
      words_.clear();
      words_.append(between(field.at, places[0]));
    }
    words_.append(between(port ? places[1] + 1 : field.at, at_));
    const std::string_view source = label_.substr(field.at, words_.text().size());
    field.text = source == words_.text() ? source : arena_.keep(words_.text());

    const std::size_t stray = port ? 2 : 0;
    if (brackets > stray && record_.remarks.size() < kMostRemarks) {
      record_.remarks.push_back({"a " + quoted(label_.substr(places[stray], 1)) +
                                     " that makes no port is shown as text; dot needs a backslash before it",
                                 places[stray]});
    }
  }

  // Returns the change in the depth of elements.
  int skipTag() {
    const std::string_view rest = label_.substr(at_);
    if (const std::size_t section = leadingSection(rest); section != 0) {
      at_ += std::min(section, rest.size());
      return 0;
    }
    const std::string_view tag = rest.substr(0, rest.find('>'));
    at_ += std::min(tag.size() + 1, rest.size());
    if (tag.starts_with("</")) return ascii::startsWith(tag, "</br") ? 0 : -1;
    return tag.ends_with('/') || ascii::startsWith(tag, "<br") ? 0 : 1;
  }

  // Bars and braces within an element are part of it.
  void readMarkupField(Field& field) {
    while (at_ < label_.size() && ascii::isSpace(label_[at_])) ++at_;
    field.at = at_;
    for (int depth = 0; at_ < label_.size() && (depth > 0 || !endsField(label_[at_]));) {
      if (next('<')) {
        depth += skipTag();
      } else if (label_[at_++] == '\\' && at_ < label_.size() && !next('<')) {
        ++at_;
      }
    }
    field.text = unescapedMarkup(ascii::trimmed(label_.substr(field.at, at_ - field.at)));
  }

  std::string_view unescapedMarkup(std::string_view markup) {
    if (markup.find('\\') == std::string_view::npos) return markup;
    std::string text;
    for (std::size_t at = 0; at < markup.size(); ++at) {
      if (markup[at] == '\\' && at + 1 < markup.size() && !isRecordSyntax(markup[++at])) text += '\\';
      text += markup[at];
    }
    return arena_.keep(text);
  }

  std::string_view label_;
  bool html_;
  const Limits& limits_;
  Arena& arena_;
  Cancellation& cancellation_;
  Record& record_;
  std::size_t at_ = 0;
  std::vector<int> open_;  // the lists whose "}" is still to come
  Words words_;
};

}  // namespace

void parseRecord(std::string_view label, bool html, const Limits& limits, Arena& arena,
                 Cancellation& cancellation, Record& record) {
  RecordParser(label, html, limits, arena, cancellation, record).parse();
}

}  // namespace sugi::parse
