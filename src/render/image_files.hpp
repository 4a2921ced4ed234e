// What can be told of an image file without decoding it. stb_image trusts its input: it checks no sums, and
// goes on for as long as a file says. These walk the file as it does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sugi::render {

// The compressed pixels. Nothing if the file is cut short or their checksum fails.
std::optional<std::string> pngData(std::string_view file);

// How many times the scans go over the picture, at least 1. An ordinary progressive file counts once.
// Nothing if a segment is cut short or a Huffman table is invalid.
std::optional<std::int64_t> jpegPasses(std::string_view file, int channels, bool progressive);

// What stb_image lacks of the standard, such as "arithmetic coding", given ImageInfo::jpegFrame. Mostly
// empty.
std::string_view unusualJpegCoding(std::string_view frame);

// The pixels that the codes of the first frame stand for. Nothing if they are cut short or invalid.
std::optional<std::int64_t> gifPixels(std::string_view file);

}  // namespace sugi::render
