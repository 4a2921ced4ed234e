#include "includes/project/language.hpp"

#include <algorithm>
#include <optional>

#include "includes/paths.hpp"

namespace sugi::includes {
namespace {

using Kind = Language::Kind;

constexpr std::string_view kNames[] = {"c",   "c++", "objective-c", "objective-c++", "assembler-with-cpp",
                                       "cuda"};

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
    {"17", "201710L"},     {"89", ""},        {"90", ""},
    {"99", "199901L"},     {"9x", "199901L"}, {"199409", "199409L"},
    {"11", "201112L"},     {"1x", "201112L"}, {"23", "202311L"},
    {"2x", "202311L"},     {"2y", "202500L"}, {"2024", "202311L"},
    {"latest", "202311L"},
};

template <size_t N>
std::string_view versionOf(std::string_view standard, const Standard (&known)[N]) {
  for (const Standard& each : known) {
    if (standard.ends_with(each.name)) return each.version;
  }
  return known[0].version;
}

std::optional<Kind> kindNamed(std::string_view name) {
  if (name.ends_with("-header")) name = name.substr(0, name.rfind('-'));
  const auto* found = std::find(std::begin(kNames), std::end(kNames), name);
  if (found != std::end(kNames)) return static_cast<Kind>(found - std::begin(kNames));
  return name.starts_with("c++") ? std::optional(Kind::Cxx) : std::nullopt;
}

Kind kindOfSource(const std::string& extension, bool isCxxDriver) {
  if (extension == ".S" || extension == ".sx" || extension == ".s") return Kind::Assembly;
  if (extension == ".m") return Kind::ObjectiveC;
  if (extension == ".mm") return Kind::ObjectiveCxx;
  if (extension == ".cu") return Kind::Cuda;
  return extension == ".c" && !isCxxDriver ? Kind::C : Kind::Cxx;
}

}  // namespace

Language::Language(const CompilerFlags& flags, std::string_view path, std::string_view lender) {
  const std::string extension = extensionOf(path);
  const bool namesCxx = flags.standard.find("++") != std::string::npos;
  const bool isAnsi = flags.standard == "ansi";
  kind = kindOfSource(extension, flags.isCxxDriver);
  // Only its surroundings tell a header of C from one of C++.
  if (extension == ".h" && !lender.empty()) {
    kind = kindOfSource(extensionOf(lender), flags.isCxxDriver);
    if (kind == Kind::Assembly) kind = Kind::C;
  } else if (extension == ".h" && !flags.standard.empty() && !isAnsi && !namesCxx) {
    kind = Kind::C;
  }
  kind = kindNamed(flags.language).value_or(kind);

  if (kind == Kind::Assembly) return;
  if (isAnsi) {
    standard = isCxx() ? "c++98" : "c90";
  } else if (namesCxx == isCxx()) {
    standard = flags.standard;
  }
}

std::string_view Language::name() const { return kNames[static_cast<size_t>(kind)]; }

std::string Language::macros() const {
  std::string text = "#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n";
  if (kind == Kind::Assembly) return text + "#define __ASSEMBLER__ 1\n";
  if (kind == Kind::ObjectiveC || kind == Kind::ObjectiveCxx) text += "#define __OBJC__ 1\n";
  const std::string_view version =
      isCxx() ? versionOf(standard, kCxxStandards) : versionOf(standard, kCStandards);
  if (version.empty()) return text;
  return text.append(isCxx() ? "#define __cplusplus " : "#define __STDC_VERSION__ ")
      .append(version)
      .append("\n");
}

bool Language::hasTrueKeyword() const { return isCxx() || versionOf(standard, kCStandards) >= "202311L"; }

}  // namespace sugi::includes
