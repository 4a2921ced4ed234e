// How the fields of a record share its box.
#pragma once

#include "measure/pieces.hpp"
#include "parse/label/record.hpp"

namespace sugi::measure {

struct RecordRoom {
  Size least;
  bool fixed = false;    // `least` is also the most
  Size margin;           // on each side of a field's text
  bool stacked = false;  // the outermost fields lie above one another
  bool justify = true;   // lines move to the sides of their field
};

// The place of a field.
struct RecordSlot {
  Label label;
  Size needed;
  Box box;
  bool stacked = false;  // its children lie above one another
};

// There is a slot for each field, and those of text have their labels. Moves these into place, adds the
// dividers and ports, and returns the size of the outline.
Size layOutRecord(std::span<const parse::Field> fields, std::span<RecordSlot> slots, const RecordRoom& room,
                  MeasuredGraph& measured, Budget& budget);

}  // namespace sugi::measure
