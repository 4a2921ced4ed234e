// What PDF and PostScript spell alike.
#pragma once

#include <string>

#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

// One byte within a string in parentheses; takes up to four.
inline char* printStringByte(char* at, unsigned byte) {
  if (byte < ' ' || byte > '~' || byte == '(' || byte == ')' || byte == '\\') {
    *at++ = '\\';
    for (const unsigned shift : {6, 3, 0}) *at++ = static_cast<char>('0' + ((byte >> shift) & 7U));
  } else {
    *at++ = static_cast<char>(byte);
  }
  return at;
}

// "0.1 0.2 0.3"; alpha is ignored.
void appendRgb(scene::Colour colour, Buffer& out);

// "[left top right bottom]"
void appendArray(const Box& box, Buffer& out);

// As a string, with all that a URI cannot hold percent-encoded.
void appendUri(std::string_view href, Buffer& out);

// A shading dictionary that runs between the two colours.
void appendShading(const scene::Gradient& gradient, scene::Colour from, scene::Colour to, Buffer& out);

// The colour as it looks on an opaque one.
scene::Colour flattened(scene::Colour colour, scene::Colour below);

}  // namespace sugi::render
