#include "measure/record_layout.hpp"

#include <algorithm>

namespace sugi::measure {
namespace {

// Fields come before their children, so sizes are summed backwards and boxes handed out forwards.
class RecordLayout {
 public:
  RecordLayout(std::span<const parse::Field> fields, std::span<RecordSlot> slots, const RecordRoom& room,
               MeasuredGraph& measured, Budget& budget)
      : fields_(fields), slots_(slots), room_(room), measured_(measured), budget_(budget) {}

  Size layOut() {
    slots_.front().stacked = room_.stacked;
    for (int i = 0; i < sizeOf(fields_); ++i) {
      for (int child = i + 1; child < fields_[i].end; child = fields_[child].end)
        slots_[child].stacked = !slots_[i].stacked;
    }
    for (int i = sizeOf(fields_) - 1; i >= 0; --i) slots_[i].needed = neededSize(i);

    const Size needed = room_.fixed ? Size{} : slots_.front().needed;
    const Size size{std::max(needed.width, room_.least.width), std::max(needed.height, room_.least.height)};
    slots_.front().box = boxAround({}, size);
    for (int i = 0; i < sizeOf(fields_); ++i) fields_[i].list ? divide(i) : fill(i);
    return size;
  }

 private:
  [[nodiscard]] Size neededSize(int index) const {
    const RecordSlot& slot = slots_[index];
    if (!fields_[index].list)
      return {slot.label.size.width + 2 * room_.margin.width,
              slot.label.size.height + 2 * room_.margin.height};
    Size sum;
    for (int child = index + 1; child < fields_[index].end; child = fields_[child].end) {
      const Size size = slots_[child].needed;
      sum = slot.stacked ? Size{std::max(sum.width, size.width), sum.height + size.height}
                         : Size{sum.width + size.width, std::max(sum.height, size.height)};
    }
    return sum;
  }

  // Spare room is shared equally; a shortage, in proportion.
  void divide(int index) {
    const RecordSlot& list = slots_[index];
    const auto along = [&list](Size size) { return list.stacked ? size.height : size.width; };
    int children = 0;
    for (int child = index + 1; child < fields_[index].end; child = fields_[child].end) ++children;
    const double given = along({width(list.box), height(list.box)});
    const double spare = std::max(given - along(list.needed), 0.0) / children;
    const double squeeze = given < along(list.needed) ? given / along(list.needed) : 1;

    Box rest = list.box;
    for (int child = index + 1; child < fields_[index].end; child = fields_[child].end) {
      Box box = rest;
      const double extent = along(slots_[child].needed) * squeeze + spare;
      if (list.stacked) {
        rest.top = box.bottom = box.top + extent;
      } else {
        rest.left = box.right = box.left + extent;
      }
      slots_[child].box = box;
      if (fields_[child].end < fields_[index].end)
        addPiece(measured_, budget_, {PieceKind::Divider, 0, {rest.left, rest.top, box.right, box.bottom}});
    }
  }

  void fill(int index) {
    const RecordSlot& slot = slots_[index];
    placeLabel(measured_, slot.label, centre(slot.box),
               room_.justify ? width(slot.box) - 2 * room_.margin.width : 0);
    const std::string_view port = fields_[index].port;
    addPiece(measured_, budget_,
             {PieceKind::Field, port.empty() ? kNone : sizeOf(measured_.portNames), slot.box});
    if (!port.empty()) measured_.portNames.push_back(port);
  }

  std::span<const parse::Field> fields_;
  std::span<RecordSlot> slots_;
  const RecordRoom& room_;
  MeasuredGraph& measured_;
  Budget& budget_;
};

}  // namespace

Size layOutRecord(std::span<const parse::Field> fields, std::span<RecordSlot> slots, const RecordRoom& room,
                  MeasuredGraph& measured, Budget& budget) {
  return RecordLayout(fields, slots, room, measured, budget).layOut();
}

}  // namespace sugi::measure
