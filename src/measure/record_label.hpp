// The fields of a record.
#pragma once

#include "measure/labels.hpp"

namespace sugi::measure {

struct RecordRoom {
  Size least;
  bool fixed = false;    // `least` is also the most
  Size margin;           // on each side of a field's text
  bool stacked = false;  // the outermost fields lie above one another
  bool justify = true;   // lines move to the sides of their field
};

// The label's size is that of the record's outline.
Label measureRecordLabel(Workshop& shop, const model::Setting& setting, const LabelOwner& owner,
                         const RecordRoom& room);

}  // namespace sugi::measure
