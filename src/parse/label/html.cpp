#include "parse/label/html.hpp"

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"
#include "parse/label/entities.hpp"

namespace sugi::parse {
namespace {

// In the order of their enums.
constexpr std::string_view kTagNames[] = {"",     "",  "table", "tr", "td", "hr", "vr",  "br", "img",
                                          "font", "b", "i",     "u",  "o",  "s",  "sub", "sup"};
constexpr std::string_view kHtmlKeyNames[] = {
    "align",      "balign",  "bgcolor", "border",    "cellborder",    "cellpadding", "cellspacing", "color",
    "colspan",    "columns", "face",    "fixedsize", "gradientangle", "height",      "href",        "id",
    "point-size", "port",    "rows",    "rowspan",   "scale",         "sides",       "src",         "style",
    "target",     "title",   "tooltip", "valign",    "width"};
static_assert(std::size(kTagNames) == static_cast<std::size_t>(Tag::Sup) + 1);
static_assert(std::size(kHtmlKeyNames) == static_cast<std::size_t>(HtmlKey::Width) + 1);

constexpr std::string_view kCdataStart = "<![CDATA[";
constexpr std::string_view kCdataEnd = "]]>";

struct Section {
  std::string_view start;
  std::string_view end;
  std::string_view name;
};

constexpr Section kSections[] = {
    {"<!--", "-->", "a comment"}, {kCdataStart, kCdataEnd, "a CDATA section"}, {"<?", "?>", "a \"<?\""}};

const Section* sectionAt(std::string_view text) {
  if (text.size() < 2 || (text[1] != '!' && text[1] != '?')) return nullptr;
  for (const Section& section : kSections) {
    if (text.starts_with(section.start)) return &section;
  }
  return nullptr;
}

bool isBlank(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return c == ' ' || ascii::isControl(c); });
}

template <typename Enum, std::size_t Count>
std::optional<Enum> findName(const std::string_view (&names)[Count], std::string_view name) {
  for (std::size_t i = 0; i < Count && !name.empty(); ++i) {
    if (ascii::equals(name, names[i])) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

std::string spelled(Tag tag) { return "<" + std::string(kTagNames[static_cast<int>(tag)]) + ">"; }

constexpr bool isVoid(Tag tag) {
  return tag == Tag::Hr || tag == Tag::Vr || tag == Tag::Br || tag == Tag::Img;
}
constexpr bool isContainer(Tag tag) {
  return tag == Tag::Root || tag == Tag::Table || tag == Tag::Tr || tag == Tag::Td;
}

class HtmlParser {
 public:
  HtmlParser(std::string_view label, const Limits& limits, Arena& arena, Cancellation& cancellation,
             Html& html)
      : label_(label), limits_(limits), arena_(arena), cancellation_(cancellation), html_(html) {}

  void parse() {
    html_.elements.assign(1, Element{});
    html_.attributes.clear();
    html_.remarks.clear();
    html_.fault.reset();
    while (at_ < label_.size() && !html_.fault) {
      cancellation_.count();
      start_ = at_;
      if (open_ == 0 && isTailThatDotDrops(label_.substr(at_))) {
        html_.remarks.push_back({"the label's end, " + quoted(label_.substr(at_)) + ", is not shown", at_});
        break;
      }
      if (const Section* section = sectionAt(label_.substr(at_))) {
        readSection(*section);
      } else if (take("</")) {
        readEndTag();
      } else if (take("<")) {
        readStartTag();
      } else {
        addText(takeWhile([](char c) { return c != '<'; }), false);
      }
    }
    if (open_ != 0) fail(spelled(html_.elements[open_].tag) + " is not closed");
  }

 private:
  void fail(std::string message) {
    if (!html_.fault) html_.fault = LabelFault{std::move(message), start_};
  }

  void checkLimit(std::int64_t count, std::int64_t limit, std::string_view things, std::string_view field) {
    if (count > limit && !html_.fault)
      html_.fault = LabelFault{beyondLimit(limit, things, field), start_, true};
  }

  // dot wraps the label in <HTML>, and takes no notice of a token that its XML parser has not finished.
  [[nodiscard]] bool isTailThatDotDrops(std::string_view rest) const {
    if (rest == "]" || rest == "]]") return html_.elements.front().holds == Holds::Table;
    return rest.starts_with("</HTML>'") || rest.starts_with("</HTML>\"");
  }

  [[nodiscard]] bool mayRemark() const { return html_.remarks.size() < kMostRemarks; }

  bool take(std::string_view word) {
    if (!label_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  template <typename Test>
  std::string_view takeWhile(Test test) {
    const std::size_t start = at_;
    while (at_ < label_.size() && test(label_[at_])) ++at_;
    return label_.substr(start, at_ - start);
  }

  void skipSpaces() { takeWhile(ascii::isSpace); }

  std::string_view takeName() {
    return takeWhile([](char c) {
      return ascii::isLetter(c) || ascii::isDigit(c) || c == '-' || c == '_' || c == ':' || c == '.' ||
             static_cast<unsigned char>(c) >= 0x80;
    });
  }

  void readSection(const Section& section) {
    const std::size_t size = leadingSection(label_.substr(at_));
    if (size == std::string_view::npos) return fail(std::string(section.name) + " is not closed");
    at_ += size;
    if (section.start == kCdataStart)
      addText(label_.substr(start_ + kCdataStart.size(), size - kCdataStart.size() - kCdataEnd.size()), true);
  }

  [[nodiscard]] int container() const {
    return isContainer(html_.elements[open_].tag) ? open_ : html_.elements[open_].container;
  }

  Element& add(Tag tag) {
    const auto firstAttribute = static_cast<int>(html_.attributes.size());
    checkLimit(std::ssize(html_.elements) + 1, limits_.marks, "pieces of labels, shapes and edges", "marks");
    return html_.elements.emplace_back(
        Element{tag, Holds::Nothing, false, open_, container(), firstAttribute, 0, {}});
  }

  // A space may be written as "&#32;".
  bool isWhiteSpace(std::string_view text, bool literal) {
    return isBlank(text) ||
           (!literal && ascii::trimmed(text).starts_with("&#") && isBlank(decodeEntities(text, arena_)));
  }

  void addText(std::string_view text, bool literal) {
    const Tag around = html_.elements[container()].tag;
    const bool blank = isWhiteSpace(text, literal);
    if (around == Tag::Table || around == Tag::Tr) {
      if (!blank && mayRemark())
        html_.remarks.push_back(
            {"the text " + quoted(ascii::trimmed(text)) + " is not shown, since it is in no <td>", start_});
      return;
    }
    if (!blank) admit(Holds::Text, "text");
    if (std::any_of(text.begin(), text.end(), ascii::isControl)) {
      std::string printable(text);
      std::erase_if(printable, ascii::isControl);
      text = arena_.keep(printable);
    }
    if (text.empty()) return;
    Element& element = add(Tag::Text);
    element.text = text;
    element.literal = literal;
  }

  void admit(Holds content, std::string_view what) {
    Element& around = html_.elements[container()];
    if (around.tag == Tag::Table || around.tag == Tag::Tr) {
      fail(std::string(what) + " must be inside a <td>");
    } else if (around.holds != Holds::Nothing && (around.holds != Holds::Text || content != Holds::Text)) {
      fail("a table or image must be alone in its label or cell");
    }
    around.holds = content;
  }

  void require(Tag around, Tag tag) {
    if (html_.elements[container()].tag != around)
      fail(spelled(tag) + " must be directly inside a " + spelled(around));
  }

  void checkPlace(Tag tag) {
    switch (tag) {
      case Tag::Tr:
      case Tag::Hr: return require(Tag::Table, tag);
      case Tag::Td:
      case Tag::Vr: return require(Tag::Tr, tag);
      case Tag::Table: return admit(Holds::Table, "<table>");
      case Tag::Img: return admit(Holds::Image, "<img>");
      case Tag::Br: return admit(Holds::Text, "<br>");
      default: return;
    }
  }

  std::optional<Tag> takeTag() {
    const std::string_view name = takeName();
    const std::optional<Tag> tag = findName<Tag>(kTagNames, name);
    if (!tag && ascii::equals(name, "th")) return Tag::Tr;  // as in dot, and not as in HTML
    if (!tag)
      fail((name.empty() ? "a stray \"<\"" : "unknown element " + quoted(name)) +
           " (to show \"<\", write &lt;)");
    return tag;
  }

  void readStartTag() {
    const std::optional<Tag> tag = takeTag();
    if (!tag) return;
    if (*tag == Tag::Tr && html_.elements[container()].tag == Tag::Tr && ascii::lower(label_[at_ - 1]) == 'h')
      return fail("<th> is a row, as <tr> is; a cell is a <td>");
    checkPlace(*tag);
    if (*tag == Tag::Td && !html_.fault)
      checkLimit(++cells_.back(), limits_.tableCells, "cells in the grid of a table", "tableCells");
    Element& element = add(*tag);
    while (!html_.fault) {
      skipSpaces();
      if (take("/>")) return;
      if (take(">")) break;
      readAttribute(element);
    }
    if (isVoid(*tag)) return;
    open_ = static_cast<int>(html_.elements.size()) - 1;
    if (*tag == Tag::Table) cells_.push_back(0);
    checkLimit(++depth_, limits_.nesting, "levels of elements", "nesting");
  }

  void readAttribute(Element& element) {
    cancellation_.count();
    const std::size_t nameAt = at_;
    const std::string_view name = takeName();
    skipSpaces();
    if (name.empty() || !take("="))
      return fail("expected name=\"value\" or \">\" in " + spelled(element.tag));
    skipSpaces();
    const std::size_t valueAt = at_;
    const std::string_view value = takeValue();

    const std::optional<HtmlKey> key = findName<HtmlKey>(kHtmlKeyNames, name);
    if (key && html_.find(element, *key) == nullptr) {
      html_.attributes.push_back({*key, name, value, valueAt});
      ++element.attributeCount;
      checkLimit(std::ssize(html_.attributes), limits_.attributes, "attribute values", "attributes");
    } else if (mayRemark()) {
      const std::string kind = key ? "repeated attribute " : "unknown attribute ";
      html_.remarks.push_back({kind + quoted(name) + " of " + spelled(element.tag) + " is ignored", nameAt});
    }
  }

  std::string_view takeValue() {
    for (const std::string_view quote : {"\"", "'"}) {
      if (!take(quote)) continue;
      const std::string_view value = takeWhile([quote](char c) { return c != quote.front(); });
      if (!take(quote)) fail("a quoted value is not closed");
      return value;
    }
    return takeWhile(
        [this](char c) { return !ascii::isSpace(c) && c != '>' && !label_.substr(at_).starts_with("/>"); });
  }

  void readEndTag() {
    const std::optional<Tag> tag = takeTag();
    if (!tag) return;
    skipSpaces();
    if (!take(">")) return fail("expected \">\" at the end of " + spelled(*tag));
    if (isVoid(*tag)) return;
    const Element& open = html_.elements[open_];
    if (open_ == 0) return fail(spelled(*tag) + " is closed but was not opened");
    if (open.tag != *tag) return fail(spelled(*tag) + " is closed while " + spelled(open.tag) + " is open");
    open_ = open.parent;
    --depth_;
    if (*tag == Tag::Table) cells_.pop_back();
  }

  std::string_view label_;
  const Limits& limits_;
  Arena& arena_;
  Cancellation& cancellation_;
  Html& html_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;  // of the tag or text being read
  int open_ = 0;           // the innermost element whose end is still to come
  int depth_ = 0;
  std::vector<std::int64_t> cells_;  // of each open table
};

}  // namespace

std::size_t leadingSection(std::string_view text) {
  const Section* section = sectionAt(text);
  if (section == nullptr) return 0;
  const std::size_t end = text.find(section->end, section->start.size());
  return end == std::string_view::npos ? end : end + section->end.size();
}

void parseHtml(std::string_view label, const Limits& limits, Arena& arena, Cancellation& cancellation,
               Html& html) {
  HtmlParser(label, limits, arena, cancellation, html).parse();
}

}  // namespace sugi::parse
