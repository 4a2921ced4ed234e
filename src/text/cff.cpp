#include "text/cff.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/big_endian.hpp"
#include "base/diagnostics.hpp"

namespace sugi::text {
namespace {

constexpr std::uint32_t kEscape = 12;  // the first byte of a two-byte operator

// clang-format off
enum DictionaryKey : std::uint16_t {
  kCharStrings = 17, kPrivate = 18, kSubrs = 19, kFdArray = 0xc24, kFdSelect = 0xc25,
};

enum Operator : std::uint16_t {
  kHStem = 1, kVStem = 3, kVMoveTo = 4, kRLineTo = 5, kHLineTo = 6, kVLineTo = 7, kRrCurveTo = 8,
  kCallSubr = 10, kReturn = 11, kEndChar = 14, kHStemHm = 18, kHintMask = 19, kCntrMask = 20, kRMoveTo = 21,
  kHMoveTo = 22, kVStemHm = 23, kRCurveLine = 24, kRLineCurve = 25, kVvCurveTo = 26, kHhCurveTo = 27,
  kCallGSubr = 29, kVhCurveTo = 30, kHvCurveTo = 31,
  kDotSection = 0xc00, kHFlex = 0xc22, kFlex = 0xc23, kHFlex1 = 0xc24, kFlex1 = 0xc25,
};
// clang-format on

std::uint32_t takeOperator(std::string_view bytes, std::size_t& at) {
  const std::uint32_t first = byteAt(bytes, at++);
  return first == kEscape ? first << 8U | byteAt(bytes, at++) : first;
}

// In the forms that dictionaries and charstrings share.
int takeInteger(std::string_view bytes, std::size_t& at) {
  const auto first = static_cast<int>(byteAt(bytes, at++));
  if (first == 28) return int16At(bytes, (at += 2) - 2);
  if (first <= 246) return first - 139;
  const auto second = static_cast<int>(byteAt(bytes, at++));
  return first <= 250 ? (first - 247) * 256 + second + 108 : (251 - first) * 256 - second - 108;
}

// The last two operands of a key, which are all that offsets and sizes take; zeros if it is absent.
std::array<std::uint32_t, 2> operandsOf(std::string_view dictionary, DictionaryKey key) {
  constexpr std::size_t kLongestDictionary = 4096;
  dictionary = dictionary.substr(0, kLongestDictionary);
  std::array<std::uint32_t, 2> operands{};
  for (std::size_t at = 0; at < dictionary.size();) {
    const std::uint32_t first = byteAt(dictionary, at);
    if (first < 28) {
      if (takeOperator(dictionary, at) == key) return operands;
      operands = {};
    } else if (first == 29) {
      operands = {operands[1], uint32At(dictionary, at + 1)};
      at += 5;
    } else if (first == 30) {  // a real number, which ends in a nibble of 15
      do ++at;
      while (at < dictionary.size() && (byteAt(dictionary, at) & 15U) != 15);
      ++at;
    } else {
      operands = {operands[1], static_cast<std::uint32_t>(takeInteger(dictionary, at))};
    }
  }
  return {};
}

CffIndex localSubroutines(std::string_view table, std::string_view dictionary) {
  const auto [size, start] = operandsOf(dictionary, kPrivate);
  const std::uint32_t offset = start < table.size() ? operandsOf(table.substr(start, size), kSubrs)[1] : 0;
  return offset == 0 ? CffIndex() : CffIndex(table, std::uint64_t{start} + offset);
}

// Runs a Type 2 charstring. Hints are passed over, and so is the width, which the table "hmtx" repeats.
class Interpreter {
 public:
  Interpreter(const CffIndex& global, const CffIndex& local, double scale)
      : global_(global), local_(local), scale_(scale) {}

  std::optional<Outline> outlineOf(std::string_view charString) {
    if (!run(charString, 0) || !ended_) return std::nullopt;
    closeContour();
    return std::move(outline_);
  }

 private:
  static constexpr int kDeepestCall = 10;
  static constexpr int kMostInstructions = 50'000;
  static constexpr std::size_t kMostSteps = 15'000;
  static constexpr std::size_t kMostOperands = 48;

  // False if the code is damaged.
  bool run(std::string_view code, int depth) {
    for (std::size_t at = 0; at < code.size() && !ended_;) {
      if (++instructions_ > kMostInstructions || outline_.steps.size() > kMostSteps) return false;
      const std::uint32_t first = byteAt(code, at);
      if (first == 28 || first >= 32) {
        if (count_ == kMostOperands) return false;
        operands_[count_++] = first == 255
                                  ? static_cast<std::int32_t>(uint32At(code, (at += 5) - 4)) / 65536.0
                                  : takeInteger(code, at);
        continue;
      }
      const std::uint32_t name = takeOperator(code, at);
      if (name == kReturn) break;
      const bool isCall = name == kCallSubr || name == kCallGSubr;
      if (!(isCall ? call(name == kCallSubr ? local_ : global_, depth) : perform(name))) return false;
      if (name == kHintMask || name == kCntrMask) at += (stems_ + 7) / 8;
      if (!isCall) count_ = next_ = 0;
    }
    return true;
  }

  bool call(const CffIndex& subroutines, int depth) {
    if (count_ == 0 || depth == kDeepestCall) return false;
    const int bias = subroutines.count() < 1240 ? 107 : subroutines.count() < 33900 ? 1131 : 32768;
    const std::string_view code = subroutines.item(static_cast<int>(operands_[--count_]) + bias);
    return !code.empty() && run(code, depth + 1);
  }

  bool perform(std::uint32_t name) {
    switch (name) {
      case kHStem:
      case kVStem:
      case kHStemHm:
      case kVStemHm:
      case kHintMask:
      case kCntrMask: stems_ += count_ / 2; return true;
      case kDotSection: return true;
      case kEndChar: ended_ = true; return count_ < 4;  // more would name an accent, which OpenType forbids
      case kRMoveTo: moveBy({fromEnd(2), fromEnd(1)}); return true;
      case kHMoveTo: moveBy({fromEnd(1), 0}); return true;
      case kVMoveTo: moveBy({0, fromEnd(1)}); return true;
      default: return !outline_.steps.empty() && draw(name);
    }
  }

  bool draw(std::uint32_t name) {
    switch (name) {
      case kRLineTo: lines(0); break;
      case kRrCurveTo:
      case kFlex: curves(); break;
      case kRCurveLine:
        curves();
        lines(0);
        break;
      case kRLineCurve:
        lines(6);
        curves();
        break;
      case kHLineTo:
      case kVLineTo:
        for (bool level = name == kHLineTo; left() > 0; level = !level) lineBy(takeAlong(level));
        break;
      case kHhCurveTo:
      case kVvCurveTo: parallelCurves(name == kHhCurveTo); break;
      case kHvCurveTo:
      case kVhCurveTo: turningCurves(name == kHvCurveTo); break;
      case kHFlex:
      case kHFlex1:
      case kFlex1: flex(name); break;
      default: return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t left() const { return count_ - next_; }
  [[nodiscard]] double fromEnd(std::size_t place) const {
    return place <= count_ ? operands_[count_ - place] : 0;
  }
  double take() { return next_ < count_ ? operands_[next_++] : 0; }
  Point takePair() { return {take(), take()}; }
  Point takeAlong(bool level) { return level ? Point{take(), 0} : Point{0, take()}; }

  void lines(std::size_t spared) {
    while (left() >= spared + 2) lineBy(takePair());
  }

  void curves() {
    while (left() >= 6) curveBy({takePair(), takePair(), takePair()});
  }

  void parallelCurves(bool level) {
    for (Point aside = left() % 2 == 1 ? takeAlong(!level) : Point{}; left() >= 4; aside = {})
      curveBy({takeAlong(level) + aside, takePair(), takeAlong(level)});
  }

  void turningCurves(bool level) {
    for (; left() >= 4; level = !level) {
      std::array<Point, 3> legs{takeAlong(level), takePair(), takeAlong(!level)};
      if (left() == 1) legs[2] = legs[2] + takeAlong(level);
      curveBy(legs);
    }
  }

  // Two curves that end as high, or as far along, as they began.
  void flex(std::uint32_t name) {
    const Point start = pen_;
    const auto leg = [&](bool level) { return level ? takeAlong(true) : takePair(); };
    curveBy({leg(name == kHFlex), takePair(), leg(name != kFlex1)});
    std::array<Point, 3> legs{leg(name != kFlex1), leg(name == kHFlex), {}};
    if (name == kHFlex) legs[1].y = start.y - pen_.y;
    const Point gone = pen_ + legs[0] + legs[1] - start;
    const bool level = name != kFlex1 || std::abs(gone.x) > std::abs(gone.y);
    legs[2] = level ? Point{take(), -gone.y} : Point{-gone.x, take()};
    curveBy(legs);
  }

  void addStep(OutlineStep::Kind kind, Point to) {
    outline_.steps.push_back({kind, wholeUnits(to.x * scale_), wholeUnits(to.y * scale_)});
  }

  void closeContour() {
    if (pen_ != contourStart_) addStep(OutlineStep::Kind::Line, contourStart_);
  }

  void moveBy(Point shift) {
    closeContour();
    contourStart_ = pen_ = pen_ + shift;
    addStep(OutlineStep::Kind::Move, pen_);
  }

  void lineBy(Point shift) { addStep(OutlineStep::Kind::Line, pen_ = pen_ + shift); }

  void curveBy(const std::array<Point, 3>& legs) {
    const Point first = pen_ + legs[0];
    const Point second = first + legs[1];
    appendCubic(pen_ * scale_, first * scale_, second * scale_, (second + legs[2]) * scale_, outline_);
    pen_ = second + legs[2];
  }

  const CffIndex& global_;
  const CffIndex& local_;
  double scale_;
  std::array<double, kMostOperands> operands_{};
  std::size_t count_ = 0;
  std::size_t next_ = 0;  // operators take them from the bottom of the stack
  std::size_t stems_ = 0;
  int instructions_ = 0;
  bool ended_ = false;
  Point pen_;
  Point contourStart_;
  Outline outline_;
};

}  // namespace

CffIndex::CffIndex(std::string_view table, std::uint64_t start)
    : table_(table), start_(start), count_(uint16At(table, start)) {}

std::uint64_t CffIndex::offsetOf(std::uint64_t number) const {
  const std::uint64_t size = std::clamp(byteAt(table_, start_ + 2), 1U, 4U);
  return start_ + 2 + (count_ + 1) * size + (uint32At(table_, start_ + 3 + number * size) >> (32 - 8 * size));
}

std::string_view CffIndex::item(std::int64_t number) const {
  if (number < 0 || number >= count_) return {};
  return bytesBetween(table_, offsetOf(number), offsetOf(number + 1));
}

CffOutlines::CffOutlines(std::string_view table) : table_(table) {
  const CffIndex names(table, byteAt(table, 2));
  const CffIndex dictionaries(table, names.end());
  const CffIndex strings(table, dictionaries.end());
  globalSubroutines_ = CffIndex(table, strings.end());
  topDictionary_ = dictionaries.item(0);
  const std::uint32_t start = operandsOf(topDictionary_, kCharStrings)[1];
  charStrings_ = CffIndex(table, start);
  if (start == 0 || charStrings_.count() == 0 || charStrings_.end() > table.size())
    throw Refusal("its table 'CFF ' is damaged");
}

// A CID-keyed font has several, each for some ranges of glyphs.
std::string_view CffOutlines::dictionaryOf(std::uint32_t glyph) const {
  const std::uint32_t dictionaries = operandsOf(topDictionary_, kFdArray)[1];
  if (dictionaries == 0) return topDictionary_;
  const std::uint64_t select = operandsOf(topDictionary_, kFdSelect)[1];
  std::uint64_t place = select + 1 + glyph;
  if (byteAt(table_, select) != 0) {
    const std::uint64_t last = select + 2 + 3 * std::uint64_t{uint16At(table_, select + 1)};
    for (place = select + 5; place < last && uint16At(table_, place + 1) <= glyph;) place += 3;
  }
  return CffIndex(table_, dictionaries).item(byteAt(table_, place));
}

std::optional<Outline> CffOutlines::outline(int glyph, double scale) const {
  const CffIndex local = localSubroutines(table_, dictionaryOf(glyph));
  return Interpreter(globalSubroutines_, local, scale).outlineOf(charStrings_.item(glyph));
}

}  // namespace sugi::text
