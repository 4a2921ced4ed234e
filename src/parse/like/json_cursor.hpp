// Picks a few strings out of JSON and steps over the rest, which spares the browser build a JSON library.
// Every call throws Refusal if the text is not what it expects.
#pragma once

#include <string>

#include "base/diagnostics.hpp"

namespace sugi::parse {

class JsonCursor {
 public:
  explicit JsonCursor(std::string_view text) : text_(text) {}

  // Of the next value.
  Offset offset();

  std::string readString();
  std::string_view skipValue();  // gives its text

  // `visit` must read or skip the value.
  template <class Visit>
  void forEachMember(Visit visit) {
    forEachBetween('{', '}', [&] {
      const std::string key = readString();
      expect(':');
      visit(key);
    });
  }

  template <class Visit>
  void forEachElement(Visit visit) {
    forEachBetween('[', ']', visit);
  }

 private:
  template <class Visit>
  void forEachBetween(char open, char close, Visit visit) {
    expect(open);
    if (accept(close)) return;
    do {
      visit();
    } while (accept(','));
    expect(close);
  }

  char peek();
  bool accept(char sign);
  void expect(char sign);
  std::string_view rawString();

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace sugi::parse
