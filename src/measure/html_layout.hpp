// The tables of an HTML-like label: the sizes of rows and columns, and the pieces that draw them.
#pragma once

#include "measure/html_blocks.hpp"

namespace sugi::measure {

// Throws Refusal, at `at`, if a table has too many cells.
Label layOutBlocks(Blocks blocks, Offset at, MeasuredGraph& measured, Budget& budget);

}  // namespace sugi::measure
