#include "base/image_info.hpp"

#include "base/geometry.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace std::string_view_literals;

TEST_CASE("raster images state their size in pixels") {
  const std::pair<ImageKind, std::string_view> files[] = {
      {ImageKind::Png, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\0\x40"sv},
      {ImageKind::Gif, "GIF89a\0\1\x40\0"sv},
      {ImageKind::Jpeg, "\xff\xd8\xff\xc4\0\4..\xff\xff\xc2\0\x11\x08\0\x40\1\0"sv},
      {ImageKind::WebP, "RIFF....WEBPVP8 .......\x9d\1\x2a\0\1\x40\0"sv},
      {ImageKind::WebP, "RIFF....WEBPVP8L....\x2f\xff\xc0\x0f\0"sv},
      {ImageKind::WebP, "RIFF....WEBPVP8X........\xff\0\0\x3f\0\0"sv},
  };
  for (const auto& [kind, bytes] : files) {
    const auto info = readImageInfo(bytes);
    REQUIRE(info);
    CHECK(info->kind == kind);
    CHECK(info->pixelWidth == 256);
    CHECK(info->size.height == 48);
    for (std::size_t cut = 0; cut < bytes.size(); ++cut) CHECK_FALSE(readImageInfo(bytes.substr(0, cut)));
  }
}

TEST_CASE("EXIF turns an image in either byte order") {
  for (const std::string_view tiff : {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0"sv,
                                      "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0"sv}) {
    const std::string segment = std::string(
                                    "\xff\xe1\0\x1e"
                                    "Exif\0\0"sv)
                                    .append(tiff);
    const std::string file = ("\xff\xd8" + segment).append("\xff\xc0\0\x11\x08\0\x40\1\0"sv);
    const auto info = readImageInfo(file);
    REQUIRE(info);
    CHECK(info->pixelWidth == 256);
    CHECK(info->size.width == 48);
    CHECK(info->exif == segment);
    CHECK(info->orientation.storedAt({0, 0}) == Point{0, 1});
  }
}

TEST_CASE("an SVG's size comes from its root") {
  for (const std::string_view svg : {
           R"(<svg width="1in" stroke-width="9" height='48'/>)",
           R"(<svg viewBox="-5,-5 96 48" width="100%">)",
           R"(<svg viewBox="0 0 9.6e1 4.8e+1">)",
           R"(<svg width="6em" height="3em">)",
           R"(<svg height="36.0pt" viewBox="0 0 2 1">)",
           ("\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- <svg> --><!DOCTYPE svg [<!ENTITY a 'b'>]>\n"
            "<svg\nwidth = \"96px\"\nheight=\"3pc\">"),
       }) {
    const auto info = readImageInfo(svg);
    REQUIRE(info);
    CHECK(info->size.width == 72);
    CHECK(info->size.height == 36);
  }
  CHECK_FALSE(readImageInfo("<svg>"));
  CHECK_FALSE(readImageInfo(R"(<html><svg width="1" height="1">)"));
}
