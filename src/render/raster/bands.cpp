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

class ItemPainter {
 public:
  ItemPainter(const DisplayList& list, Canvas& canvas) : list_(list), canvas_(canvas) {}

  void paint(const Item& item, int top, int bottom) {
    const PixelBox window{item.bounds.left, std::max(top, item.bounds.top), item.bounds.right,
                          std::min(bottom, item.bounds.bottom)};
    if (window.top >= window.bottom) return;
    if (item.kind == Item::Kind::Hairlines) {
      canvas_.paint(partsOf(item, list_.hairlines.pieces()), item.ink);
    } else if (item.kind == Item::Kind::Stamps) {
      for (const PlacedStamp& placed : partsOf(item, list_.stamps)) paintStamp(placed, window, item.ink);
    } else {
      paintShape(item, window);
    }
  }

 private:
  void paintShape(const Item& item, const PixelBox& window) {
    const std::span<const Point> points = partsOf(item, list_.points);
    coverage_.begin(window);
    if (item.kind == Item::Kind::Fill) {
      coverage_.addPolygon(points);
    } else if (item.kind == Item::Kind::GrownTriangle) {
      addGrownTriangle(points, item.pen.width, coverage_);
    } else {
      addStroke({points, item.closed}, item.pen, window.top, window.bottom, coverage_);
    }
    canvas_.paint(coverage_.sweep(), 0, 0, item.ink);
  }

  void paintStamp(const PlacedStamp& placed, const PixelBox& window, int ink) {
    const PixelBox room{window.left - placed.x, window.top - placed.y, window.right - placed.x,
                        window.bottom - placed.y};
    const PixelBox& bounds = placed.stamp->bounds;
    std::span<const Span> spans = list_.glyphs.spansOf(*placed.stamp);
    if (bounds.bottom <= room.top || bounds.top >= room.bottom) return;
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
  }

  const DisplayList& list_;
  Canvas& canvas_;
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

bool paintBands(const DisplayList& list, Canvas& canvas, const std::function<bool()>& bandDone) {
  const int height = bandHeight(list);
  const BandStarts starts(list, height);
  ItemPainter painter(list, canvas);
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
    if (!bandDone()) return false;
  }
  return true;
}

}  // namespace sugi::render
