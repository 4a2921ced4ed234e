#include "measure/wrapping.hpp"

#include "base/index.hpp"
#include "base/utf8.hpp"
#include "text/unicode_width.hpp"

namespace sugi::measure {
namespace {

constexpr double kOverhang = 0.6;  // a node's width is rounded to whole points
constexpr int kNarrowingSteps = 14;

// After Unicode's line breaking (UAX #14): what may not start a line, and what may not end one.
constexpr std::u32string_view kClosing =
    U"!%),.:;?]}’”‥…、。々〉》」』】〕〗〙〜ぁぃぅぇぉっゃゅょゎ\u3099\u309aゝゞ"
    U"ァィゥェォッャュョヮヵヶ・ーヽヾ！％），．：；？］｝～｡｣､";
constexpr std::u32string_view kOpening = U"([{‘“〈《「『【〔〖〘（［｛｢";

bool isBlank(char32_t c) { return c == ' ' || c == '\t' || c == 0x200b || c == 0x3000; }

bool isEastAsian(char32_t c) {
  return (c >= 0x2e80 && c <= 0x9fff) || (c >= 0xac00 && c <= 0xd7a3) || (c >= 0xf900 && c <= 0xfaff) ||
         (c >= 0xff01 && c <= 0xff9d) || (c >= 0x20000 && c <= 0x3ffff);
}

bool mayBreak(char32_t before, char32_t after) {
  if (isBlank(after)) return false;
  if (isBlank(before)) return true;
  return (isEastAsian(before) || isEastAsian(after)) && !text::isInvisible(after) &&
         kClosing.find(after) == std::u32string_view::npos &&
         kOpening.find(before) == std::u32string_view::npos;
}

struct Place {
  int stretch = 0;
  std::size_t offset = 0;
};

// What lies between two places where the line may break.
struct Word {
  Place start;
  Place end;  // before the spaces that follow it
  double width = 0;
  double space = 0;
};

template <class Visit>
void forEachPart(std::span<const Stretch> line, Place from, Place to, Visit visit) {
  for (int at = from.stretch; at <= to.stretch; ++at) {
    std::string_view text = line[at].text;
    if (at == to.stretch) text = text.substr(0, to.offset);
    if (at == from.stretch) text.remove_prefix(from.offset);
    if (!text.empty()) visit(at, text);
  }
}

// Spaces at the start of the line belong to its first word.
std::vector<Word> wordsOf(std::span<const Stretch> line, FontTable& fonts) {
  std::vector<Word> words(1);
  char32_t before = 0;
  for (int stretch = 0; stretch < sizeOf(line); ++stretch) {
    for (std::size_t at = 0; at < line[stretch].text.size();) {
      const Place here{stretch, at};
      const char32_t character = utf8::next(line[stretch].text, at);
      if (before != 0 && mayBreak(before, character)) words.push_back({here, here});
      if (!isBlank(character)) words.back().end = {stretch, at};
      if (before != 0 || !isBlank(character)) before = character;
    }
  }
  for (int at = 0; at < sizeOf(words); ++at) {
    Word& word = words[at];
    const auto measureInto = [&](double& sum) {
      return [&](int stretch, std::string_view text) { sum += fonts.lineWidth(text, line[stretch].font); };
    };
    forEachPart(line, word.start, word.end, measureInto(word.width));
    if (at + 1 < sizeOf(words)) forEachPart(line, word.end, words[at + 1].start, measureInto(word.space));
  }
  return words;
}

// The last word of each line, if each takes as many as fit.
std::vector<int> fillLines(std::span<const Word> words, double length) {
  std::vector<int> lasts;
  double used = 0;
  for (int at = 0; at < sizeOf(words); ++at) {
    if (at > 0 && used + words[at].width > length) {
      lasts.push_back(at - 1);
      used = 0;
    }
    used += words[at].width + words[at].space;
  }
  lasts.push_back(sizeOf(words) - 1);
  return lasts;
}

}  // namespace

std::vector<Fragment> wrapLine(std::span<const Stretch> line, double length, FontTable& fonts) {
  const std::vector<Word> words = wordsOf(line, fonts);
  double enough = length + kOverhang;
  std::vector<int> lasts = fillLines(words, enough);
  double tooShort = 0;
  for (int step = 0; step < kNarrowingSteps && lasts.size() > 1; ++step) {
    const double tried = (tooShort + enough) / 2;
    std::vector<int> narrower = fillLines(words, tried);
    (narrower.size() > lasts.size() ? tooShort : enough) = tried;
    if (narrower.size() <= lasts.size()) lasts = std::move(narrower);
  }
  std::vector<Fragment> fragments;
  for (int first = 0; const int last : lasts) {
    forEachPart(line, words[first].start, words[last].end, [&](int stretch, std::string_view text) {
      fragments.push_back({stretch, text});
    });
    if (fragments.empty()) fragments.push_back({0, line.front().text});  // there are only spaces
    fragments.back().endsLine = true;
    first = last + 1;
  }
  return fragments;
}

}  // namespace sugi::measure
