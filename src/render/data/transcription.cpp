#include "render/data/transcription.hpp"

#include <utility>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "render/data/quoting.hpp"

namespace sugi::render::data {
namespace {

class Transcriber {
 public:
  Transcriber(Buffer& out, std::string_view xdot) : out_(out), rest_(xdot) {}

  bool transcribe() {
    for (bool first = true; valid_ && !ascii::trimmed(rest_).empty(); first = false) {
      const char letter = takeLetter();
      // dot's two syntaxes have the filled and the open curve the other way round.
      const char written = letter == 'b' ? 'B' : (letter == 'B' ? 'b' : letter);
      out_ << (first ? "" : ",") << "\n        {\"op\": \"" << written << '"';
      arguments(letter);
      out_ << '}';
    }
    return valid_;
  }

 private:
  char takeLetter() {
    while (!rest_.empty() && ascii::isSpace(rest_.front())) rest_.remove_prefix(1);
    if (rest_.empty()) return '\0';
    return std::exchange(rest_, rest_.substr(1)).front();
  }

  double takeNumber() {
    const std::optional<double> number = takeDecimal(rest_);
    valid_ = valid_ && number.has_value();
    return number.value_or(0);
  }

  // Of things that follow, each of which takes at least a byte.
  std::size_t takeCount() {
    const double count = takeNumber();
    valid_ = valid_ && count >= 0 && count <= static_cast<double>(rest_.size());
    return valid_ ? static_cast<std::size_t>(count) : 0;
  }

  // "5 -hello"
  std::string_view takeString() {
    const std::size_t size = takeCount();
    valid_ = valid_ && takeLetter() == '-' && size <= rest_.size();
    return valid_ ? std::exchange(rest_, rest_.substr(size)).substr(0, size) : std::string_view();
  }

  Buffer& key(std::string_view name) { return out_ << ", \"" << name << "\": "; }
  void number(std::string_view name) { key(name) << takeNumber(); }
  void string(std::string_view name) { key(name) << JsonString{takeString()}; }

  void tuple(int size) {
    for (int i = 0; i < size; ++i) out_ << (i == 0 ? '[' : ',') << takeNumber();
    out_ << ']';
  }

  void tuple(std::string_view name, int size) {
    key(name);
    tuple(size);
  }

  void points() {
    key("points") << '[';
    for (std::size_t i = 0, count = takeCount(); valid_ && i < count; ++i) {
      if (i > 0) out_ << ',';
      tuple(2);
    }
    out_ << ']';
  }

  // What stands between the brackets.
  bool gradient(bool radial) {
    key("grad") << (radial ? "\"radial\"" : "\"linear\"");
    for (const char* end : {"p0", "p1"}) tuple(end, radial ? 3 : 2);
    key("stops") << '[';
    for (std::size_t i = 0, count = takeCount(); valid_ && i < count; ++i) {
      out_ << (i > 0 ? ", " : "") << "{\"frac\": " << Decimal{takeNumber(), 3};
      string("color");
      out_ << '}';
    }
    out_ << ']';
    return valid_;
  }

  void paint() {
    const std::string_view text = takeString();
    if (text.starts_with('[') || text.starts_with('(')) {
      valid_ = Transcriber(out_, text.substr(1)).gradient(text.front() == '(');
    } else {
      out_ << R"(, "grad": "none", "color": )" << JsonString{text};
    }
  }

  void text() {
    tuple("pt", 2);
    const double side = takeNumber();
    key("align") << (side < 0 ? "\"l\"" : (side > 0 ? "\"r\"" : "\"c\""));
    number("width");
    string("text");
  }

  void arguments(char letter) {
    switch (letter) {
      case 'E':
      case 'e': return tuple("rect", 4);
      case 'P':
      case 'p':
      case 'B':
      case 'b':
      case 'L': return points();
      case 'C':
      case 'c': return paint();
      case 'T': return text();
      case 't': return number("fontchar");
      case 'S': return string("style");
      case 'F': number("size"); return string("face");
      case 'I':
        tuple("pos", 2);
        tuple("size", 2);
        return string("name");
      default: valid_ = false;
    }
  }

  Buffer& out_;
  std::string_view rest_;
  bool valid_ = true;
};

}  // namespace

bool transcribeOperations(Buffer& out, std::string_view xdot) { return Transcriber(out, xdot).transcribe(); }

}  // namespace sugi::render::data
