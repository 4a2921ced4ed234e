#include "render/raster/bands.hpp"

#include <iterator>
#include <numeric>

namespace sugi::render {
namespace {

constexpr int kBandPixels = 256 * 1024;
constexpr int kBandStep = 8;

template <class Part>
std::span<const Part> partsOf(const Item& item, const std::vector<Part>& parts) {
  return {parts.data() + item.parts.first, static_cast<std::size_t>(item.parts.count)};
}

// For a gradient, or for the pixels of an image that one of the picture averages.
std::int64_t stepsPerShadedPixel(const Ink& ink) {
  constexpr std::int64_t kGradientSteps = 24;
  constexpr double kStepsPerSample = 6;
  if (ink.bitmap == nullptr) return kGradientSteps;
  const auto samples = [](int source, double shown) {
    return std::max(source / std::max(shown, 1.0), 1.0) + 1;
  };
  const Size shown = ink.shownSize();
  return static_cast<std::int64_t>(kStepsPerSample * samples(ink.bitmap->width, shown.width) *
                                   samples(ink.bitmap->height, shown.height));
}

// Its length is shared among the bands that it crosses.
std::int64_t lengthWithin(const Hairline& piece, const PixelBox& window) {
  const int rows = std::min(piece.bottom, window.bottom) - std::max(piece.top, window.top);
  return rows > 0 ? std::int64_t{piece.end - piece.first} * rows / (piece.bottom - piece.top) : 0;
}

class ItemPainter {
 public:
  ItemPainter(const DisplayList& list, Canvas& canvas, PaintBudget& budget)
      : list_(list), canvas_(canvas), budget_(budget), stepsPerBlend_(canvas.stepsPerBlend()) {}

  void paint(const Item& item, int top, int bottom) {
    const PixelBox window{item.bounds.left, std::max(top, item.bounds.top), item.bounds.right,
                          std::min(bottom, item.bounds.bottom)};
    if (window.top >= window.bottom) return;
    if (item.kind == Item::Kind::Hairlines) {
      const std::span<const Hairline> pieces = partsOf(item, list_.hairlines.pieces());
      std::int64_t length = 0;
      for (const Hairline& piece : pieces) length += lengthWithin(piece, window);
      budget_.spend(length * stepsPerBlend_);
      canvas_.paint(pieces, item.ink);
    } else if (item.kind == Item::Kind::Stamps) {
      std::int64_t spans = 0;
      for (const PlacedStamp& placed : partsOf(item, list_.stamps))
        spans += paintStamp(placed, window, item.ink);
      budget_.spend((item.parts.count + spans) * stepsPerBlend_);
    } else {
      paintShape(item, window);
    }
  }

 private:
  void paintShape(const Item& item, PixelBox window) {
    constexpr int kWideWindow = 1024;  // pixels; sweeping a narrower one costs less than narrowing it
    const std::span<const Point> points = partsOf(item, list_.points);
    if (item.kind == Item::Kind::Stroke && window.right - window.left > kWideWindow)
      window = windowOfStroke({points, item.closed}, item.pen, window);
    coverage_.begin(window);
    if (item.kind == Item::Kind::Fill) {
      coverage_.addPolygon(points);
    } else if (item.kind == Item::Kind::GrownTriangle) {
      addGrownTriangle(points, item.pen.width, coverage_);
    } else {
      addStroke({points, item.closed}, item.pen, window.top, window.bottom, coverage_, budget_);
    }
    constexpr int kPixelsPerStep = 64;  // that the sweep skips at once, or that opaque ink fills
    const std::int64_t area = std::int64_t{window.right - window.left} * (window.bottom - window.top);
    budget_.spend(item.parts.count * kStepsPerPoint + coverage_.takeCellsCrossed() * kStepsPerCell +
                  area / kPixelsPerStep);
    paintSpans(coverage_.sweep(), item.ink);
  }

  void paintSpans(std::span<const Span> spans, int inkIndex) {
    const Ink& ink = list_.inks[inkIndex];
    if (!ink.isFlat()) {
      const std::int64_t steps = stepsPerShadedPixel(ink);
      for (const Span& span : spans) {
        budget_.spend(span.length * steps);
        canvas_.paint({&span, 1}, 0, 0, inkIndex);
      }
      return;
    }
    // Opaque ink is blended only in the cells that the outline crosses, and those are paid for.
    if (alphaOf(ink.colour) != 255) {
      std::int64_t pixels = 0;
      for (const Span& span : spans) pixels += span.length;
      budget_.spend(pixels * stepsPerBlend_);
    }
    canvas_.paint(spans, 0, 0, inkIndex);
  }

  // Returns the number of spans painted.
  std::int64_t paintStamp(const PlacedStamp& placed, const PixelBox& window, int ink) {
    const PixelBox room{window.left - placed.x, window.top - placed.y, window.right - placed.x,
                        window.bottom - placed.y};
    const PixelBox& bounds = placed.stamp->bounds;
    std::span<const Span> spans = list_.glyphs.spansOf(*placed.stamp);
    if (bounds.bottom <= room.top || bounds.top >= room.bottom) return 0;
    const auto startOfRow = [&](int row) {
      return std::partition_point(spans.begin(), spans.end(), [=](const Span& span) { return span.y < row; });
    };
    if (bounds.top < room.top) spans = {startOfRow(room.top), spans.end()};
    if (bounds.bottom > room.bottom) spans = {spans.begin(), startOfRow(room.bottom)};
    if (bounds.left < room.left || bounds.right > room.right) {
      clipped_.clear();
      for (const Span& span : spans) {
        const int left = std::max(span.x, room.left);
        const int right = std::min(span.x + span.length, room.right);
        if (left < right) clipped_.push_back({left, span.y, right - left, span.cover});
      }
      spans = clipped_;
    }
    canvas_.paint(spans, placed.x, placed.y, ink);
    return std::ssize(spans);
  }

  const DisplayList& list_;
  Canvas& canvas_;
  PaintBudget& budget_;
  std::int64_t stepsPerBlend_;
  Coverage coverage_;
  std::vector<Span> clipped_;
};

// The items that begin in each band, in drawing order.
class BandStarts {
 public:
  BandStarts(const DisplayList& list, int height) : ends_(list.rows / height + 2), items_(list.items.size()) {
    for (const Item& item : list.items) ++ends_[item.bounds.top / height + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (std::size_t i = 0; i < items_.size(); ++i)
      items_[ends_[list.items[i].bounds.top / height]++] = static_cast<int>(i);
  }

  [[nodiscard]] std::span<const int> of(int band) const {
    return {items_.data() + (band == 0 ? 0 : ends_[band - 1]), items_.data() + ends_[band]};
  }

 private:
  std::vector<int> ends_;
  std::vector<int> items_;
};

}  // namespace

int bandHeight(const DisplayList& list) {
  return (std::min(kBandPixels / list.columns, list.rows) / kBandStep + 1) * kBandStep;
}

bool paintBands(const DisplayList& list, Canvas& canvas, PaintBudget& budget,
                const std::function<bool()>& bandDone) {
  const int height = bandHeight(list);
  const BandStarts starts(list, height);
  ItemPainter painter(list, canvas, budget);
  std::vector<int> active;
  std::vector<int> continuing;
  for (int band = 0; band * height < list.rows; ++band) {
    const int top = band * height;
    const int bottom = std::min(top + height, list.rows);
    active.clear();
    std::merge(continuing.begin(), continuing.end(), starts.of(band).begin(), starts.of(band).end(),
               std::back_inserter(active));
    continuing.clear();

    canvas.beginBand(top, bottom);
    for (const int item : active) {
      painter.paint(list.items[item], top, bottom);
      if (list.items[item].bounds.bottom > bottom) continuing.push_back(item);
    }
    budget.poll();
    if (!bandDone()) return false;
  }
  return true;
}

}  // namespace sugi::render
