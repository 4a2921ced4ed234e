// HTML-like labels: styled text, tables and images.
#pragma once

#include "measure/labels.hpp"

namespace sugi::measure {

Label measureHtmlLabel(Workshop& shop, const model::Setting& setting, const LabelOwner& owner);

}  // namespace sugi::measure
