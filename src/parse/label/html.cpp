#include "parse/label/html.hpp"

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"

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

constexpr std::size_t kMostRemarks = 20;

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
  HtmlParser(std::string_view label, const Limits& limits, Arena& arena, Html& html)
      : label_(label), limits_(limits), arena_(arena), html_(html) {}

  void parse() {
    html_.elements.assign(1, Element{});
    html_.attributes.clear();
    html_.remarks.clear();
    html_.fault.reset();
    while (at_ < label_.size() && !html_.fault) {
      start_ = at_;
      if (take("<!--")) {
        skipComment();
      } else if (take("</")) {
        readEndTag();
      } else if (take("<")) {
        readStartTag();
      } else {
        readText();
      }
    }
    if (open_ != 0) fail(spelled(html_.elements[open_].tag) + " is not closed");
  }

 private:
  void fail(std::string message) {
    if (!html_.fault) html_.fault = LabelFault{std::move(message), start_};
  }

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
    return takeWhile(
        [](char c) { return ascii::isLetter(c) || ascii::isDigit(c) || c == '-' || c == '_' || c == ':'; });
  }

  void skipComment() {
    at_ = std::min(label_.find("-->", at_), label_.size());
    if (!take("-->")) fail("a comment is not closed");
  }

  [[nodiscard]] int container() const {
    return isContainer(html_.elements[open_].tag) ? open_ : html_.elements[open_].container;
  }

  Element& add(Tag tag) {
    const auto firstAttribute = static_cast<int>(html_.attributes.size());
    return html_.elements.emplace_back(
        Element{tag, Holds::Nothing, open_, container(), firstAttribute, 0, {}});
  }

  void readText() {
    std::string_view text = takeWhile([](char c) { return c != '<'; });
    const Tag around = html_.elements[container()].tag;
    if (!ascii::trimmed(text).empty()) {
      admit(Holds::Text, "text");
    } else if (around == Tag::Table || around == Tag::Tr) {
      return;
    }
    if (std::any_of(text.begin(), text.end(), ascii::isControl)) {
      std::string printable(text);
      std::erase_if(printable, ascii::isControl);
      text = arena_.keep(printable);
    }
    if (!text.empty()) add(Tag::Text).text = text;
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
    if (!tag)
      fail((name.empty() ? "a stray \"<\"" : "unknown element " + quoted(name)) +
           " (to show \"<\", write &lt;)");
    return tag;
  }

  void readStartTag() {
    const std::optional<Tag> tag = takeTag();
    if (!tag) return;
    checkPlace(*tag);
    Element& element = add(*tag);
    while (!html_.fault) {
      skipSpaces();
      if (take("/>")) return;
      if (take(">")) break;
      readAttribute(element);
    }
    if (isVoid(*tag)) return;
    open_ = static_cast<int>(html_.elements.size()) - 1;
    if (++depth_ > limits_.nesting) fail(beyondLimit(limits_.nesting, "levels of elements", "nesting"));
  }

  void readAttribute(Element& element) {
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
    } else if (html_.remarks.size() < kMostRemarks) {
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
  }

  std::string_view label_;
  const Limits& limits_;
  Arena& arena_;
  Html& html_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;  // of the tag or text being read
  int open_ = 0;           // the innermost element whose end is still to come
  int depth_ = 0;
};

}  // namespace

void parseHtml(std::string_view label, const Limits& limits, Arena& arena, Html& html) {
  HtmlParser(label, limits, arena, html).parse();
}

}  // namespace sugi::parse
