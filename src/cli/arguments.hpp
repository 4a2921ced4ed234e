// Steps through the words of a command line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sugi::cli {

class Arguments {
 public:
  explicit Arguments(std::vector<std::string> words) : words_(std::move(words)) {}

  [[nodiscard]] bool done() const { return next_ == words_.size(); }
  [[nodiscard]] std::string_view peek() const { return done() ? std::string_view() : words_[next_]; }
  std::string take() { return std::move(words_[next_++]); }

  // Takes the next word if it is exactly this one.
  bool flag(std::string_view name);

  // Takes "-Tsvg" or "-T svg", "--font=x" or "--font x". Throws Failure if the value is missing.
  std::optional<std::string> value(std::string_view name);

  // Takes "--name", which is true, "--name=true" or "--name=false".
  std::optional<bool> truth(std::string_view name);

  // Like value(), for a whole number of at least `least`.
  std::optional<int> number(std::string_view name, int least);

  // Takes the next word unless it is a flag, for which it throws Failure. After "--" nothing is a flag.
  // Gives nothing for that "--" itself.
  std::optional<std::string> operand();

  // Splits a next word such as "-qv" or "-fl3" into its flags, if all are among these letters. Those of
  // `valued` take the rest of the word.
  void splitJoined(std::string_view switches, std::string_view valued);

  // Puts words in front of those that are left.
  void prepend(const std::vector<std::string>& words);

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  bool flagsEnded_ = false;
};

}  // namespace sugi::cli
