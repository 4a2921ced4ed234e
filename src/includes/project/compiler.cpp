#include "includes/project/compiler.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/ascii.hpp"
#include "includes/paths.hpp"
#include "includes/preprocessor/platform_macros.hpp"

namespace sugi::includes {
namespace {

constexpr size_t kLongestInput = 4096;  // as CompilerCall promises
constexpr size_t kLongestQuestion = 200;
constexpr size_t kBytesAroundQuestion = 20;

constexpr std::string_view kBuiltIn = "#define sugi_built_in_";
constexpr std::string_view kTrueKeyword = "#define sugi_true_keyword";
constexpr std::string_view kAnswer = "sugi_answer ";

// Like the operators, these are defined, but -dM does not list them.
constexpr std::string_view kDynamicMacros[] = {
    "__BASE_FILE__",     "__COUNTER__",   "__DATE__", "__FILE_NAME__",
    "__INCLUDE_LEVEL__", "__TIMESTAMP__", "__TIME__", "_Pragma"};

std::string probe() {
  std::string text = std::string("#if true\n").append(kTrueKeyword).append("\n#endif\n");
  const auto add = [&](std::string_view name) {
    text.append("#ifdef ").append(name).append("\n").append(kBuiltIn).append(name).append("\n#endif\n");
  };
  for (const std::string_view name : kCompilerOperators) add(name);
  for (const std::string_view name : kDynamicMacros) add(name);
  return text;
}

// The argument comes from a source, which is not trusted: only a name or a warning's flag may reach the
// compiler.
bool isPlainQuestion(std::string_view question) {
  std::string_view argument = question.substr(question.find('(') + 1);
  argument.remove_suffix(1);
  const bool isFlag = argument.size() > 2 && argument.starts_with('"') && argument.ends_with('"');
  if (isFlag) argument = argument.substr(1, argument.size() - 2);
  const std::string_view signs = isFlag ? "-+=" : "_:";
  return question.size() <= kLongestQuestion && !argument.empty() &&
         std::all_of(argument.begin(), argument.end(), [&](char c) {
           return ascii::isLetter(c) || ascii::isDigit(c) || signs.find(c) != std::string_view::npos;
         });
}

// The first line that speaks of an error, or else the first.
std::string causeIn(std::string_view output) {
  if (const size_t error = output.find("error: "); error != std::string_view::npos)
    output.remove_prefix(error);
  const std::string_view line = ascii::takeUntil(output, "\r\n");
  return line.empty() ? "it gave no answer" : std::string(line);
}

uint64_t takeNumber(std::string_view& text) {
  text = ascii::trimmed(text);
  const std::string_view word = ascii::takeUntil(text, " ");
  uint64_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

}  // namespace

Compiler::Compiler(Run run, CompilerCall call) : run_(std::move(run)), call_(std::move(call)) {
  const CompilerReply reply = preprocess({"-dM", "-v"}, probe());
  if (reply.ok) readProfile(reply.output);
  if (macros_.list.empty()) fault_ = causeIn(reply.output);
}

CompilerReply Compiler::preprocess(std::vector<std::string> arguments, std::string input) const {
  CompilerCall call = call_;
  arguments.insert(arguments.begin(), {"-E", "-w"});
  call.arguments.insert(call.arguments.begin(), arguments.begin(), arguments.end());
  call.arguments.emplace_back("-");
  call.input = std::move(input);
  return run_(call);
}

void Compiler::readProfile(std::string_view output) {
  std::string definitions;
  for (bool listsFolders = false; !output.empty();) {
    const std::string_view line = ascii::trimmed(ascii::takeUntil(output, "\n"));
    if (line.ends_with("search starts here:") || line == "End of search list.") {
      listsFolders = line.starts_with('#');
    } else if (listsFolders) {
      folders_.push_back(withForwardSlashes(line));
    } else if (line.starts_with(kBuiltIn)) {
      // As a macro that stands for itself, it is defined and yet reaches the condition.
      const std::string_view name = line.substr(kBuiltIn.size());
      definitions.append("#define ").append(name).append(" ").append(name) += '\n';
    } else if (line == kTrueKeyword) {
      hasTrueKeyword_ = true;
    } else if (line.starts_with("#define ")) {
      definitions.append(line) += '\n';
    }
  }
  macros_ = readDirectives(std::move(definitions));
}

std::optional<uint64_t> Compiler::knownAnswer(const std::string& question) {
  if (!isPlainQuestion(question)) return 0;
  const std::lock_guard lock(mutex_);
  const auto found = answers_.find(question);
  return found == answers_.end() ? std::nullopt : std::optional(found->second);
}

bool Compiler::affirmsAny(const std::set<std::string>& questions) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> batch;
  size_t bytes = 0;
  for (const std::string& question : questions) {
    if (!answers_.try_emplace(question, 0).second) continue;
    bytes += question.size() + kBytesAroundQuestion;
    if (bytes > kLongestInput) {
      ask(std::exchange(batch, {}));
      bytes = question.size() + kBytesAroundQuestion;
    }
    batch.push_back(question);
  }
  if (!batch.empty()) ask(batch);
  return std::any_of(questions.begin(), questions.end(),
                     [&](const std::string& each) { return answers_[each] != 0; });
}

// A question that the compiler refuses stays at 0, and it still answers the others.
void Compiler::ask(const std::vector<std::string>& questions) {
  std::string input;
  for (size_t i = 0; i < questions.size(); ++i)
    input.append(kAnswer).append(std::to_string(i)).append(" ").append(questions[i]) += '\n';
  const CompilerReply reply = preprocess({"-P"}, std::move(input));
  for (std::string_view output = reply.output; !output.empty();) {
    std::string_view line = ascii::takeUntil(output, "\r\n");
    if (!line.starts_with(kAnswer)) continue;
    line.remove_prefix(kAnswer.size());
    const uint64_t index = takeNumber(line);
    if (index < questions.size()) answers_[questions[index]] = takeNumber(line);
  }
}

}  // namespace sugi::includes
