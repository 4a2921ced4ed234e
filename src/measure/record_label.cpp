#include "measure/record_label.hpp"

#include "measure/html_label.hpp"

namespace sugi::measure {
namespace {

// Fields come before their children, so sizes are summed backwards and boxes handed out forwards.
class RecordLayout {
 public:
  RecordLayout(Workshop& shop, const RecordRoom& room)
      : shop_(shop), room_(room), fields_(shop.record.fields), slots_(shop.recordSlots) {}

  Label measure(const model::Setting& setting, const LabelOwner& owner) {
    const int firstPiece = sizeOf(shop_.diagram.pieces);
    if (shop_.record.fault) fields_ = {{2, true, {}, {}}, {2, false, {}, {}}};
    slots_.assign(fields_.size(), {});
    slots_.front().stacked = room_.stacked;
    for (int i = 0; i < sizeOf(fields_); ++i) {
      if (fields_[i].list) {
        for (int child = i + 1; child < fields_[i].end; child = fields_[child].end)
          slots_[child].stacked = !slots_[i].stacked;
      } else {
        slots_[i].label = measureText(setting, fields_[i], owner);
      }
    }
    for (int i = sizeOf(fields_) - 1; i >= 0; --i) slots_[i].needed = neededSize(i);

    const Size needed = room_.fixed ? Size{} : slots_.front().needed;
    const Size size{std::max(needed.width, room_.least.width), std::max(needed.height, room_.least.height)};
    slots_.front().box = boxAround({}, size);
    for (int i = 0; i < sizeOf(fields_); ++i) fields_[i].list ? divide(i) : fill(i);
    return {size, {firstPiece, sizeOf(shop_.diagram.pieces) - firstPiece}, true};
  }

 private:
  Label measureText(const model::Setting& setting, const parse::Field& field, const LabelOwner& owner) {
    const std::string_view text = field.text;
    if (shop_.record.fault) return measureFaultyLabel(shop_, setting, owner, *shop_.record.fault);
    if (text.empty()) return measurePlainLabel(shop_, " ", owner);
    if (!setting.html) return measurePlainLabel(shop_, text, owner);
    model::Setting part = setting;
    part.value = text;
    part.at = advanced(setting.at, field.at);
    return measureHtmlLabel(shop_, part, owner);
  }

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
        shop_.add({PieceKind::Divider, 0, {rest.left, rest.top, box.right, box.bottom}});
    }
  }

  void fill(int index) {
    const RecordSlot& slot = slots_[index];
    placeLabel(shop_, slot.label, centre(slot.box),
               room_.justify ? width(slot.box) - 2 * room_.margin.width : 0);
    const std::string_view port = fields_[index].port;
    shop_.add({PieceKind::Field, port.empty() ? kNone : sizeOf(shop_.diagram.portNames), slot.box});
    if (!port.empty()) shop_.diagram.portNames.push_back(port);
  }

  Workshop& shop_;
  const RecordRoom& room_;
  std::vector<parse::Field>& fields_;
  std::vector<RecordSlot>& slots_;
};

}  // namespace

Label measureRecordLabel(Workshop& shop, const model::Setting& setting, const LabelOwner& owner,
                         const RecordRoom& room) {
  parse::parseRecord(setting.value, setting.html, shop.context.limits, shop.diagram.arena, shop.record);
  if (!shop.record.fault) {
    for (const parse::LabelFault& remark : shop.record.remarks)
      shop.warn(remark.message, advanced(setting.at, remark.at));
  }
  return RecordLayout(shop, room).measure(setting, owner);
}

}  // namespace sugi::measure
