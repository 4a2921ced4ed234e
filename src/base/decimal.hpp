// Reads decimal numbers, with the same result on every platform and in every locale.
#pragma once

#include <optional>
#include <string_view>

namespace sugi {

// Removes white space and a number such as "-1.5e3" from the front of the text; without a number the text
// stays. The result is correctly rounded. It may be infinite, but never NaN.
std::optional<double> takeDecimal(std::string_view& text);

}  // namespace sugi
