#include "includes/project/flags.hpp"

#include <algorithm>
#include <utility>

#include "base/ascii.hpp"
#include "base/diagnostics.hpp"
#include "base/shell_words.hpp"
#include "includes/paths.hpp"
#include "includes/project/harmless_flags.hpp"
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
  Prefix,
  PrefixedAngle,
  PrefixedSystem,
  Sysroot,
  Target,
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
    {"-iprefix", Meaning::Prefix},
    {"-iwithprefixbefore", Meaning::PrefixedAngle},
    {"-iwithprefix", Meaning::PrefixedSystem},
    {"-isysroot", Meaning::Sysroot},
    {"--sysroot", Meaning::Sysroot},
    {"-target", Meaning::Target},
    {"-mllvm", Meaning::Ignored},
    {"-Xlinker", Meaning::Ignored},
    {"-Xassembler", Meaning::Ignored},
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
    case Meaning::Angle:
      if (value != "-") return flags.angle.push_back(path());
      flags.quote.insert(flags.quote.begin(), flags.angle.begin(), flags.angle.end());
      flags.angle.clear();
      flags.searchesBesideIncluder = false;
      break;
    case Meaning::Prefix: flags.prefix = path(); break;
    case Meaning::PrefixedAngle: flags.lateAngle.push_back(flags.prefix + withForwardSlashes(value)); break;
    case Meaning::PrefixedSystem: flags.system.push_back(flags.prefix + withForwardSlashes(value)); break;
    case Meaning::Sysroot: flags.sysroot = path(); break;
    case Meaning::Target:
      if (isHarmless("--target=" + value)) flags.harmless.push_back("--target=" + value);
      break;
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

// A flag without a value of its own.
void applySwitch(CompilerFlags& flags, const std::string& word) {
  if (word == "-ansi") flags.standard = "ansi";
  if (word == "-fopenmp" || word.starts_with("-fopenmp=") || word.starts_with("-openmp")) flags.openMp = true;
  if (word == "-fno-openmp") flags.openMp = false;
  if (isHarmless(word)) flags.harmless.push_back(word);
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
      const std::string path = withForwardSlashes(word);
      const std::string stem = stemOf(path);
      program = path.find('/') == std::string::npos ? path : joinPath(folder, path);
      slashIsDash = stem == "cl" || stem == "CL" || stem == "clang-cl";
      isCxxDriver = nameOf(path).find("++") != std::string::npos;
      namesProgram = ascii::isOneOf(stem, {"ccache", "sccache", "distcc", "icecc", "buildcache"}) ||
                     (!slashIsDash && i + 1 < words.size() && isCompilerDriver(nameOf(words[i + 1])));
    }
    const auto* spelling = std::find_if(std::begin(kSpellings), std::end(kSpellings),
                                        [&](const Spelling& each) { return word.starts_with(each.prefix); });
    if (spelling == std::end(kSpellings) || word.starts_with("-openmp")) {
      applySwitch(*this, word);
      continue;
    }
    std::string value = word.substr(spelling->prefix.size());
    if (value.empty() && i + 1 < words.size()) {
      value = words[++i];
    } else if (value.starts_with('=')) {
      value.erase(0, 1);
    }
    applyFlag(*this, spelling->meaning, value, folder);
  }
}

Arguments splitCommand(std::string_view command, std::string_view folder) {
  return splitShellWords(command, isOnDrive(folder) ? Quoting::Windows : Quoting::Posix).words;
}

}  // namespace sugi::includes
