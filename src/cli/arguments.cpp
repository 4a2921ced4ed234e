#include "cli/arguments.hpp"

#include <algorithm>
#include <charconv>

#include "cli/failure.hpp"

namespace sugi::cli {

bool Arguments::flag(std::string_view name) {
  if (flagsEnded_ || peek() != name) return false;
  ++next_;
  return true;
}

std::optional<std::string> Arguments::value(std::string_view name) {
  if (flag(name)) {
    if (done()) throw Failure{"missing argument for " + std::string(name)};
    return take();
  }
  if (flagsEnded_ || !peek().starts_with(name)) return std::nullopt;
  if (!name.starts_with("--")) return take().substr(name.size());
  if (peek()[name.size()] != '=') return std::nullopt;
  return take().substr(name.size() + 1);
}

std::optional<bool> Arguments::truth(std::string_view name) {
  if (flag(name)) return true;
  const std::optional<std::string> text = value(name);
  if (!text) return std::nullopt;
  if (*text != "true" && *text != "false")
    throw Failure{std::string(name) + " takes true or false, not \"" + *text + '"'};
  return *text == "true";
}

std::optional<int> Arguments::number(std::string_view name, int least) {
  const std::optional<std::string> text = value(name);
  if (!text) return std::nullopt;
  int result = 0;
  const char* end = text->data() + text->size();
  const auto [stop, fault] = std::from_chars(text->data(), end, result);
  if (fault != std::errc() || stop != end || result < least) {
    throw Failure{std::string(name) + " takes a whole number of " + std::to_string(least) +
                  " or more, not \"" + *text + '"'};
  }
  return result;
}

std::optional<std::string> Arguments::operand() {
  if (flag("--")) {
    flagsEnded_ = true;
    return std::nullopt;
  }
  if (!flagsEnded_ && peek().size() > 1 && peek().starts_with('-')) {
    throw Failure{"option " + take() + " unrecognized; --help lists the options"};
  }
  return take();
}

void Arguments::splitJoined(std::string_view switches, std::string_view valued) {
  const std::string_view word = peek();
  if (flagsEnded_ || word.size() < 3 || word.front() != '-') return;
  const std::size_t end = std::min(word.find_first_not_of(switches, 1), word.size());
  if (end == 1 || (end < word.size() && valued.find(word[end]) == std::string_view::npos)) return;
  std::vector<std::string> flags;
  for (const char letter : word.substr(1, end - 1)) flags.push_back({'-', letter});
  if (end < word.size()) flags.push_back('-' + std::string(word.substr(end)));
  ++next_;
  prepend(flags);
}

void Arguments::prepend(const std::vector<std::string>& words) {
  words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(next_), words.begin(), words.end());
}

}  // namespace sugi::cli
