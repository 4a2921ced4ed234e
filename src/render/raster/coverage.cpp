#include "render/raster/coverage.hpp"

#include <bit>
#include <utility>

namespace sugi::render {
namespace {

constexpr int kStepsPerRow = 256;
constexpr int kCellsPerWord = 64;

int clampedToPixels(double value, int least, int most) {
  return value > least ? floorOf(std::min<double>(value, most)) : least;
}

}  // namespace

PixelBox pixelsOf(const Box& box, const PixelBox& within) {
  const int left = clampedToPixels(box.left, within.left, within.right);
  const int top = clampedToPixels(box.top, within.top, within.bottom);
  return {left, top, clampedToPixels(box.right + 1, left, within.right),
          clampedToPixels(box.bottom + 1, top, within.bottom)};
}

void Coverage::begin(const PixelBox& window) {
  window_ = window;
  columns_ = window.right - window.left;
  wordsPerRow_ = (columns_ + 1) / kCellsPerWord + 1;
  const auto words = static_cast<std::size_t>(wordsPerRow_) * (window.bottom - window.top);
  if (touched_.size() >= words) return;
  touched_.resize(words);
  changes_.resize(words * kCellsPerWord);
}

// `across` is how far into the cell the edge lies, from 0 to 1.
inline void Coverage::addToCell(int row, int column, int height, double across) {
  const auto cell = static_cast<unsigned>(row * wordsPerRow_ * kCellsPerWord + column);
  const int beyond = height * static_cast<int>(across * kFullCover);
  changes_[cell] += height * kFullCover - beyond;
  changes_[cell + 1] += beyond;
  touched_[cell / kCellsPerWord] |= std::uint64_t{1} << (cell % kCellsPerWord);
  touched_[(cell + 1) / kCellsPerWord] |= std::uint64_t{1} << ((cell + 1) % kCellsPerWord);
}

inline void Coverage::addToRow(int row, double fromX, double toX, int height) {
  const double right = std::clamp<double>(std::max(fromX, toX), 0, columns_);
  const double left = std::clamp<double>(std::min(fromX, toX), 0, columns_);
  int column = static_cast<int>(left);
  double entry = left - column;
  int done = 0;
  if (right > column + 1) {
    cellsCrossed_ += static_cast<int>(right) - column;
    const double heightPerColumn = height / (right - left);
    for (; right > column + 1; ++column, entry = 0) {
      const int reached = static_cast<int>((column + 1 - left) * heightPerColumn);
      addToCell(row, column, reached - done, (entry + 1) / 2);
      done = reached;
    }
  }
  addToCell(row, column, height - done, (entry + right - column) / 2);
}

// Heights are whole steps, so that the changes of each row add up to exactly nothing.
void Coverage::addEdge(Point from, Point to) {
  const int sign = from.y < to.y ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const auto stepOf = [&](double y) {
    return roundOf((std::clamp<double>(y, window_.top, window_.bottom) - window_.top) * kStepsPerRow);
  };
  const int last = stepOf(to.y);
  int step = stepOf(from.y);
  if (step >= last) return;

  const double slope = (to.x - from.x) / (to.y - from.y);
  const auto xAt = [&](int at) {
    const double y = std::clamp(window_.top + at * (1.0 / kStepsPerRow), from.y, to.y);
    return from.x + (y - from.y) * slope - window_.left;
  };
  cellsCrossed_ += (last - step) / kStepsPerRow + 1;
  double x = xAt(step);
  for (int row = step / kStepsPerRow; step < last; ++row) {
    const int nextStep = std::min(last, (row + 1) * kStepsPerRow);
    const double nextX = xAt(nextStep);
    addToRow(row, x, nextX, sign * (nextStep - step));
    step = nextStep;
    x = nextX;
  }
}

void Coverage::addPolygon(std::span<const Point> corners) {
  for (std::size_t i = 0; i < corners.size(); ++i)
    addEdge(corners[i == 0 ? corners.size() - 1 : i - 1], corners[i]);
}

std::span<const Span> Coverage::sweep() {
  std::size_t count = 0;
  for (int row = 0; row < window_.bottom - window_.top; ++row) {
    if (spans_.size() < count + columns_ + 2) spans_.resize(2 * count + columns_ + 2);
    std::int32_t* const changes = changes_.data() + row * wordsPerRow_ * kCellsPerWord;
    int sum = 0;
    int start = 0;
    for (int word = 0; word < wordsPerRow_; ++word) {
      for (auto bits = std::exchange(touched_[row * wordsPerRow_ + word], 0); bits != 0; bits &= bits - 1) {
        const int cell = word * kCellsPerWord + std::countr_zero(bits);
        const int end = std::min(cell, columns_);
        const int cover = std::min((std::abs(sum) + kStepsPerRow / 2) / kStepsPerRow, kFullCover);
        spans_[count] = {window_.left + start, window_.top + row, end - start, cover};
        count += static_cast<std::size_t>(cover > 0) & static_cast<std::size_t>(end > start);
        sum += std::exchange(changes[cell], 0);
        start = end;
      }
    }
  }
  return {spans_.data(), count};
}

}  // namespace sugi::render
