/// @file
/// The direction of a layout.
#pragma once

namespace sugi {

/// The way in which edges point: DOT's `rankdir`.
enum class Direction { Down, Up, Right, Left };

}  // namespace sugi
