#include "parse/label/record.hpp"

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"

namespace sugi::parse {
namespace {

constexpr bool isRecordSyntax(char c) { return c == '{' || c == '}' || c == '|' || c == '<' || c == '>'; }

class RecordParser {
 public:
  RecordParser(std::string_view label, bool html, const Limits& limits, Arena& arena, Record& record)
      : label_(label), html_(html), limits_(limits), arena_(arena), record_(record) {}

  void parse() {
    record_.fields.assign(1, Field{0, true, {}, {}});
    record_.fault.reset();
    do {
      openLists();
      readLeaf();
      closeLists();
    } while (!record_.fault && take('|'));

    while (takeAfterSpaces('}')) at_ = afterSpaces();  // dot lets surplus ones pass, and they hide nothing
    if (at_ < label_.size()) fail("unexpected " + quoted(label_.substr(at_, 1)) + advice());
    if (!open_.empty()) fail("a \"{\" is not closed");
    record_.fields.front().end = count();
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(record_.fields.size()); }
  [[nodiscard]] bool next(char c) const { return at_ < label_.size() && label_[at_] == c; }

  [[nodiscard]] std::string advice() const {
    return isRecordSyntax(label_[at_]) ? " (to show it, put a backslash before it)" : " after \"}\"";
  }

  bool take(char c) {
    if (!next(c)) return false;
    ++at_;
    return true;
  }

  void fail(std::string message) {
    if (!record_.fault) record_.fault = LabelFault{std::move(message), at_};
  }

  [[nodiscard]] std::size_t afterSpaces() const {
    std::size_t at = at_;
    while (at < label_.size() && ascii::isSpace(label_[at])) ++at;
    return at;
  }

  // Spaces before anything else stay, since they may belong to the text.
  bool takeAfterSpaces(char c) {
    const std::size_t at = afterSpaces();
    if (at == label_.size() || label_[at] != c) return false;
    at_ = at + 1;
    return true;
  }

  void openLists() {
    while (!record_.fault && takeAfterSpaces('{')) {
      open_.push_back(count());
      record_.fields.push_back({0, true, {}, {}});
      if (std::ssize(open_) > limits_.nesting)
        fail(beyondLimit(limits_.nesting, "levels of fields", "nesting"));
    }
  }

  void closeLists() {
    while (!open_.empty() && take('}')) {
      record_.fields[open_.back()].end = count();
      open_.pop_back();
      at_ = afterSpaces();
    }
  }

  void readLeaf() {
    Field field{count() + 1, false, {}, {}};
    if (html_) {
      field.text = readMarkup();
    } else {
      readPlainField(field);
    }
    record_.fields.push_back(field);
    if (count() > limits_.tableCells) fail(beyondLimit(limits_.tableCells, "fields", "tableCells"));
  }

  // The port may stand anywhere in the text.
  void readPlainField(Field& field) {
    const std::size_t start = at_;
    text_.clear();
    readText(text_);
    if (take('<')) {
      std::string port;
      readText(port);
      if (!take('>')) fail("a \"<\" is not closed (to show it, put a backslash before it)");
      field.port = arena_.keep(ascii::trimmed(port));
      readText(text_);
    }
    if (softSpaceAtEnd_ && text_.ends_with(' ')) text_.pop_back();
    const std::string_view source = label_.substr(start, text_.size());
    field.text = source == text_ ? source : arena_.keep(text_);
  }

  // Unescaped white space only separates words.
  void readText(std::string& text) {
    for (; at_ < label_.size() && !isRecordSyntax(label_[at_]); ++at_) {
      const char c = label_[at_];
      if (c == '\n' || c == '\r' || c == '\t') continue;
      if (c == ' ') {
        if (text.empty() || text.back() == ' ') continue;
        text += ' ';
      } else if (c == '\\' && at_ + 1 < label_.size()) {
        const char escaped = label_[++at_];
        if (escaped != ' ' && !isRecordSyntax(escaped)) text += '\\';
        text += escaped;
      } else {
        text += c;
      }
      if (&text == &text_) softSpaceAtEnd_ = c == ' ';
    }
  }

  // Bars and braces within an element are part of it.
  std::string_view readMarkup() {
    const std::size_t start = at_;
    for (int depth = 0; at_ < label_.size(); ++at_) {
      if (depth <= 0 && (next('|') || next('{') || next('}'))) break;
      if (!next('<')) continue;
      const std::size_t end = std::min(label_.find('>', at_), label_.size() - 1);
      const std::string_view tag = label_.substr(at_, end - at_);
      const bool empty = tag.ends_with('/') || tag.starts_with("<!") || ascii::startsWith(tag, "<br");
      depth += tag.starts_with("</") ? -1 : (empty ? 0 : 1);
      at_ = end;
    }
    return ascii::trimmed(label_.substr(start, at_ - start));
  }

  std::string_view label_;
  bool html_;
  const Limits& limits_;
  Arena& arena_;
  Record& record_;
  std::size_t at_ = 0;
  std::vector<int> open_;  // the lists whose "}" is still to come
  std::string text_;
  bool softSpaceAtEnd_ = false;
};

}  // namespace

void parseRecord(std::string_view label, bool html, const Limits& limits, Arena& arena, Record& record) {
  RecordParser(label, html, limits, arena, record).parse();
}

}  // namespace sugi::parse
