#include "text/font_names.hpp"

#include "base/ascii.hpp"

namespace sugi::text {
namespace {

struct PostScriptFamily {
  std::string_view stem;
  bool needsStyle;  // "Times" alone is no PostScript name
  FamilyMatch match;
};

constexpr PostScriptFamily kPostScriptFamilies[] = {
    {"helvetica", false, {Family::Sans, Fit::Rounded, "Helvetica,sans-Serif"}},
    {"times", true, {Family::Serif, Fit::Rounded, "Times,serif"}},
    {"courier", false, {Family::Mono, Fit::Rounded, "Courier,monospace"}},
    {"helveticanarrow", false, {Family::Sans, Fit::Rounded, "Helvetica,sans-Serif", true}},
    {"avantgarde", true, {Family::Sans, Fit::Rounded, "URW Gothic L,sans-Serif"}},
    {"bookman", true, {Family::Serif, Fit::Rounded, "URW Bookman L,serif"}},
    {"newcenturyschlbk", true, {Family::Serif, Fit::Rounded, "Century Schoolbook L,serif"}},
    {"palatino", true, {Family::Serif, Fit::Rounded, "Palatino Linotype,serif"}},
    {"zapfchancery", true, {Family::Serif, Fit::Rounded, "URW Chancery L,serif"}},
    {"symbol", false, {Family::Sans, Fit::Rounded, "Symbol,fantasy"}},
    {"zapfdingbats", false, {Family::Sans, Fit::Wide, "Dingbats,fantasy"}},
};

constexpr std::string_view kPostScriptWeights[] = {"roman", "bold", "book", "demi", "light", "medium"};

struct NameHint {
  std::string_view part;
  Family family;
  Fit fit = Fit::Covering;
};

// The first part that occurs in a name decides.
constexpr NameHint kNameHints[] = {
    {"unicode", Family::Sans},
    {"mono", Family::Mono},
    {"courier", Family::Mono},
    {"consol", Family::Mono},
    {"code", Family::Mono},
    {"menlo", Family::Mono},
    {"monaco", Family::Mono},
    {"cousine", Family::Mono},
    {"cascadia", Family::Mono},
    {"iosevka", Family::Mono},
    {"typewriter", Family::Mono},
    {"fixed", Family::Mono},
    {"verdana", Family::Sans, Fit::Wide},
    {"montserrat", Family::Sans, Fit::Wide},
    {"arialblack", Family::Sans, Fit::Wide},
    {"arial", Family::NarrowSans},
    {"helvetica", Family::NarrowSans},
    {"arimo", Family::NarrowSans},
    {"liberationsans", Family::NarrowSans},
    {"nimbussans", Family::NarrowSans},
    {"freesans", Family::NarrowSans},
    {"times", Family::NarrowSerif},
    {"tinos", Family::NarrowSerif},
    {"liberationserif", Family::NarrowSerif},
    {"nimbusroman", Family::NarrowSerif},
    {"freeserif", Family::NarrowSerif},
    {"sans", Family::Sans},
    {"tahoma", Family::Sans},
    {"serif", Family::Serif},
    {"georgia", Family::Serif},
    {"palatino", Family::Serif},
    {"garamond", Family::Serif},
    {"cambria", Family::Serif},
    {"baskerville", Family::Serif},
    {"bookman", Family::Serif},
    {"schoolbook", Family::Serif},
    {"roman", Family::Serif},
};

bool isPostScriptStyle(std::string_view style) {
  for (const std::string_view weight : kPostScriptWeights) {
    if (style.starts_with(weight)) style.remove_prefix(weight.size());
  }
  return style.empty() || style == "italic" || style == "oblique";
}

}  // namespace

FontKey::FontKey(std::string_view name) {
  for (const char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_' || letter == '"' || letter == '\'') continue;
    if (size_ == letters_.size()) break;
    letters_[size_++] = ascii::lower(letter);
  }
}

bool FontKey::saysBold() const { return has("bold") || has("demi") || has("black") || has("heavy"); }

bool FontKey::saysItalic() const { return has("italic") || has("oblique"); }

std::string_view FontKey::family() const {
  std::string_view rest = view();
  for (const std::string_view style : {"italic", "oblique", "bold", "regular"}) {
    if (rest.ends_with(style)) rest.remove_suffix(style.size());
  }
  return rest;
}

std::optional<FamilyMatch> matchPostScriptName(const FontKey& key) {
  for (const PostScriptFamily& family : kPostScriptFamilies) {
    if (!key.view().starts_with(family.stem)) continue;
    const std::string_view style = key.view().substr(family.stem.size());
    if (style.empty() ? !family.needsStyle : isPostScriptStyle(style)) return family.match;
  }
  return std::nullopt;
}

std::optional<FamilyMatch> matchCommonName(const FontKey& key) {
  for (const NameHint& hint : kNameHints) {
    if (key.has(hint.part)) return FamilyMatch{hint.family, hint.fit};
  }
  return std::nullopt;
}

bool namesBuiltinFamily(const FontKey& key) {
  constexpr std::string_view kNames[] = {"sans",  "sansserif",  "serif",       "monospace",
                                         "times", "dejavusans", "dejavuserif", "dejavusansmono"};
  return std::find(std::begin(kNames), std::end(kNames), key.view()) != std::end(kNames);
}

bool isStandardName(const FontKey& key) {
  return key.view().empty() || matchPostScriptName(key) || namesBuiltinFamily(key);
}

}  // namespace sugi::text
