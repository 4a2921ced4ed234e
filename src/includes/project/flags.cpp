#include "includes/project/flags.hpp"

#include <algorithm>
#include <utility>

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"
#include "base/shell_words.hpp"
#include "includes/paths.hpp"
#include "includes/project/sources.hpp"

namespace sugi::includes {
namespace {

constexpr int kMostResponseFiles = 64;  // for one command; they may name each other in a ring

enum class Meaning {
  Quote,
  Angle,
  System,
  After,
  Define,
  Undefine,
  Include,
  Macros,
  Language,
  Standard,
  Ignored
};

struct Spelling {
  std::string_view prefix;
  Meaning meaning;
};

// A spelling stands before those that are its prefix. The value is attached or is the next argument.
constexpr Spelling kSpellings[] = {
    {"-I", Meaning::Angle},
    {"-D", Meaning::Define},
    {"-U", Meaning::Undefine},
    {"-iquote", Meaning::Quote},
    {"-isystem", Meaning::System},
    {"-idirafter", Meaning::After},
    {"-include-pch", Meaning::Ignored},
    {"-include", Meaning::Include},
    {"-imacros", Meaning::Macros},
    {"-std=", Meaning::Standard},
    {"-x", Meaning::Language},
    {"-o", Meaning::Ignored},
    {"--include-directory-after", Meaning::After},
    {"--include-directory", Meaning::Angle},
    {"--include", Meaning::Include},
    {"--imacros", Meaning::Macros},
    {"--define-macro", Meaning::Define},
    {"--undefine-macro", Meaning::Undefine},
    {"--std", Meaning::Standard},
    {"-external:I", Meaning::System},
    {"-imsvc", Meaning::System},
    {"-FI", Meaning::Include},
    {"-std:", Meaning::Standard},
};

struct Standard {
  std::string_view name;
  std::string_view version;
};

// The first of each is the default, as it is GCC 11's to 14's.
constexpr Standard kCxxStandards[] = {
    {"17", "201703L"}, {"98", "199711L"}, {"03", "199711L"}, {"11", "201103L"},     {"0x", "201103L"},
    {"14", "201402L"}, {"1y", "201402L"}, {"20", "202002L"}, {"2a", "202002L"},     {"23", "202302L"},
    {"2b", "202302L"}, {"26", "202400L"}, {"2c", "202400L"}, {"latest", "202400L"},
};
constexpr Standard kCStandards[] = {
    {"17", "201710L"}, {"89", ""},        {"90", ""},        {"99", "199901L"},
    {"11", "201112L"}, {"23", "202311L"}, {"2x", "202311L"},
};

template <size_t N>
std::string_view versionOf(std::string_view standard, const Standard (&known)[N]) {
  for (const Standard& each : known) {
    if (standard.ends_with(each.name)) return each.version;
  }
  return known[0].version;
}

bool isOnDrive(std::string_view folder) { return folder.size() > 1 && folder[1] == ':'; }

// "-Wp,-DA,-DB" hands "-DA -DB" to the preprocessor.
Arguments splitAtCommas(std::string_view text) {
  Arguments parts;
  while (!text.empty()) parts.emplace_back(ascii::takeUntil(text, ","));
  return parts;
}

Arguments readResponseFile(const std::string& path, const std::string& folder, Sources& sources) {
  const std::optional<std::string> text = sources.read(path);
  if (text) return splitCommand(*text, folder);
  // CMake names a module map in every command, and writes it only during the build.
  if (extensionOf(path) != ".modmap")
    sources.report({Severity::Warning, "cannot read this response file", path});
  return {};
}

// The arguments with response files opened, and without the words that only pass other words on.
Arguments unwrap(const Arguments& arguments, const std::string& folder, Sources& sources) {
  Arguments result;
  Arguments pending(arguments.rbegin(), arguments.rend());
  for (int opened = 0; !pending.empty();) {
    std::string argument = std::move(pending.back());
    pending.pop_back();
    Arguments inner;
    if (argument.find('@') == 0) {  // with starts_with, GCC 12 sees an uninitialised value at -O3
      const std::string path = joinPath(folder, withForwardSlashes(argument.substr(1)));
      if (++opened <= kMostResponseFiles) {
        inner = readResponseFile(path, folder, sources);
      } else {
        sources.report({Severity::Warning,
                        "a command names more than " + std::to_string(kMostResponseFiles) + " response files",
                        path});
      }
    } else if (argument.starts_with("-Wp,")) {
      inner = splitAtCommas(std::string_view(argument).substr(4));
    } else if (argument != "-Xclang" && argument != "-Xpreprocessor") {
      result.push_back(std::move(argument));
    }
    pending.insert(pending.end(), inner.rbegin(), inner.rend());
  }
  return result;
}

std::string asDirective(std::string value, bool define) {
  value.resize(std::min(value.size(), value.find_first_of("\r\n")));
  const size_t equals = value.find('=');
  if (define && equals == std::string::npos) value += " 1";
  if (equals != std::string::npos) value[equals] = ' ';
  // The empty line keeps a final backslash from swallowing the next directive.
  return (define ? "#define " : "#undef ") + value + "\n\n";
}

void applyFlag(CompilerFlags& flags, Meaning meaning, const std::string& value, const std::string& folder) {
  const auto path = [&] { return joinPath(folder, withForwardSlashes(value)); };
  switch (meaning) {
    case Meaning::Quote: flags.quote.push_back(path()); break;
    case Meaning::Angle: flags.angle.push_back(path()); break;
    case Meaning::System: flags.system.push_back(path()); break;
    case Meaning::After: flags.after.push_back(path()); break;
    case Meaning::Define:
    case Meaning::Undefine: flags.definitions += asDirective(value, meaning == Meaning::Define); break;
    case Meaning::Include:
    case Meaning::Macros:
      flags.forced.push_back({withForwardSlashes(value), folder, meaning == Meaning::Macros});
      break;
    case Meaning::Language: flags.language = value; break;
    case Meaning::Standard: flags.standard = value; break;
    case Meaning::Ignored: break;
  }
}

}  // namespace

void CompilerFlags::add(const Arguments& arguments, const std::string& folder, Sources& sources) {
  Arguments words = unwrap(arguments, folder, sources);
  // Only for MSVC is "/Users" a flag and not a path.
  bool slashIsDash = false;
  bool namesProgram = true;  // the compiler may follow a launcher such as ccache
  for (size_t i = 0; i < words.size(); ++i) {
    std::string& word = words[i];
    if (slashIsDash && word.starts_with('/') && !word.starts_with("/Users/")) word[0] = '-';
    namesProgram = namesProgram && !word.starts_with('-') && i < 2;
    if (namesProgram) {
      const std::string program = withForwardSlashes(word);
      const std::string stem = stemOf(program);
      slashIsDash = slashIsDash || stem == "cl" || stem == "CL" || stem == "clang-cl";
      isCxxDriver = isCxxDriver || nameOf(program).find("++") != std::string_view::npos;
    }
    const auto* spelling = std::find_if(std::begin(kSpellings), std::end(kSpellings),
                                        [&](const Spelling& each) { return word.starts_with(each.prefix); });
    if (spelling == std::end(kSpellings)) continue;
    std::string value = word.substr(spelling->prefix.size());
    if (value.empty() && i + 1 < words.size()) {
      value = words[++i];
    } else if (value.starts_with('=')) {
      value.erase(0, 1);
    }
    applyFlag(*this, spelling->meaning, value, folder);
  }
}

std::string CompilerFlags::prelude(std::string_view path) const {
  const std::string extension = extensionOf(path);
  const bool namesCxx = standard.find("++") != std::string::npos;
  bool isCxx = (extension != ".c" && extension != ".m") || isCxxDriver;
  if (extension == ".h" && !standard.empty()) isCxx = namesCxx;
  if (!language.empty() && language != "none")
    isCxx = language.find("++") != std::string::npos || language == "cuda";

  const std::string_view ownStandard = namesCxx == isCxx ? std::string_view(standard) : "";
  const std::string_view version =
      isCxx ? versionOf(ownStandard, kCxxStandards) : versionOf(ownStandard, kCStandards);
  std::string text = "#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n";
  if (!version.empty())
    ((text += isCxx ? "#define __cplusplus " : "#define __STDC_VERSION__ ") += version) += '\n';
  return text + definitions;
}

Arguments splitCommand(std::string_view command, std::string_view folder) {
  return splitShellWords(command, isOnDrive(folder) ? Quoting::Windows : Quoting::Posix).words;
}

}  // namespace sugi::includes
