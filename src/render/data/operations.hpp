// Marks as xdot's drawing operations, in xdot's own syntax or in JSON.
#pragma once

#include "render/buffer.hpp"
#include "render/data/axes.hpp"
#include "render/data/data.hpp"

namespace sugi::render::data {

enum class Syntax : std::uint8_t { Xdot, Json };

// Of the group's marks in one part; the background counts as body. Writes nothing if there are none.
// In JSON they are the elements of an array, without its brackets.
void writeOperations(Buffer& out, Syntax syntax, const scene::Scene& scene, const scene::Group& group,
                     scene::Part part, Axes axes, int version = kLatestXdot);

}  // namespace sugi::render::data
