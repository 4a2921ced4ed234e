#include "api/formats.hpp"

#include <algorithm>
#include <numeric>

#include "base/ascii.hpp"
#include "render/compress/deflate.hpp"
#include "render/data/data.hpp"
#include "render/map/map.hpp"
#include "render/pictures.hpp"
#include "render/svg/svg.hpp"
#include "scene/source.hpp"
#include "sugi/sugi.hpp"

namespace sugi::api {
namespace {

using render::Detail;
using Job = const WriteJob&;

template <auto write, auto variant>
void writeData(Job job) {
  scene::checkSourceSize(job.scene, job.limits);
  write(job.scene, variant, job.invertY, job.out);
}

#ifndef __EMSCRIPTEN__
template <auto write>
void writePicture(Job job) {
  write(job.scene, job.reporter, job.out);
}

void writeSvgz(Job job) {
  render::Buffer svg;
  render::writeSvg(job.scene, svg, job.workers);
  render::writeGzip(svg.view(), job.out);
}
#endif

constexpr Format kFormats[] = {
    {"svg", [](Job job) { render::writeSvg(job.scene, job.out, job.workers); }},
    {"cmapx", [](Job job) { render::writeCmapx(job.scene, job.out); }},
    {"cmapx_np", [](Job job) { render::writeCmapxRectangles(job.scene, job.out); }},
    {"imap", [](Job job) { render::writeImap(job.scene, job.out); }},
    {"canon", writeData<render::writeDot, Detail::Source>, false},
    {"dot", writeData<render::writeDot, Detail::Layout>},
    {"gv", writeData<render::writeDot, Detail::Layout>},
    {"xdot", writeData<render::writeDot, Detail::Drawing>},
    {"dot_json", writeData<render::writeJson, Detail::Source>, false},
    {"json0", writeData<render::writeJson, Detail::Layout>},
    {"json", writeData<render::writeJson, Detail::Drawing>},
    {"plain", writeData<render::writePlain, false>},
    {"plain-ext", writeData<render::writePlain, true>},
#ifndef __EMSCRIPTEN__  // these need the fonts' outlines or a compressor, which the browser build leaves out
    {"png", writePicture<render::writePng>},
    {"jpg", writePicture<render::writeJpeg>},
    {"jpeg", writePicture<render::writeJpeg>},
    {"jpe", writePicture<render::writeJpeg>},
    {"gif", writePicture<render::writeGif>},
    {"pdf", writePicture<render::writePdf>},
    {"ps", writePicture<render::writePostScript>},
    {"ps2", writePicture<render::writePostScript>},
    {"eps", writePicture<render::writeEps>},
    {"svgz", writeSvgz},
#endif
};

// Formats that dot has, or that people try, and those that serve as well. The first at hand is named.
struct Substitute {
  std::string_view asked;
  std::string_view offered;
};
constexpr Substitute kSubstitutes[] = {
    {"bmp cgimage exr gd gd2 gif ico icns jp2 jpe jpeg jpg kitty kittyz pct pict png psd sgi tga tif tiff "
     "wbmp webp",
     "png svg"},
    {"emf eps fig hpgl mif mp pcl pdf pic ps ps2 tex tikz", "pdf svg"},
    {"dia gtk html pov svg_inline svgz tk vdx vml vmlz vrml x11 xlib", "svg"},
    {"cmap", "cmapx"},
    {"imap_np ismap", "imap"},
    {"ascii text txt vt vt-24bit", "plain"},
    {"xdot1.2 xdot1.4", "xdot"},
    {"xdot_json", "json"},
};

const Format* lookUp(std::string_view name) {
  const auto* found = std::find_if(std::begin(kFormats), std::end(kFormats),
                                   [&](const Format& format) { return format.name == name; });
  return found == std::end(kFormats) ? nullptr : found;
}

std::string_view substituteFor(std::string_view name) {
  for (Substitute substitute : kSubstitutes) {
    while (!substitute.asked.empty()) {
      if (!ascii::equals(name, ascii::takeUntil(substitute.asked, " "))) continue;
      while (!substitute.offered.empty()) {
        if (const Format* format = lookUp(ascii::takeUntil(substitute.offered, " "))) return format->name;
      }
    }
  }
  return {};
}

// Levenshtein's distance, ignoring case.
std::size_t spellingDistance(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (ascii::lower(letter) == name[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::string_view nearestFormat(std::string_view name) {
  constexpr std::size_t kMostSlips = 2;
  std::string_view nearest;
  std::size_t least = kMostSlips + 1;
  for (const Format& format : kFormats) {
    // Swapped letters cost two edits, but are the likeliest slip.
    const bool swapped =
        std::is_permutation(name.begin(), name.end(), format.name.begin(), format.name.end());
    const std::size_t distance = swapped ? 0 : spellingDistance(name, format.name);
    if (distance < least && distance < name.size()) {
      least = distance;
      nearest = format.name;
    }
  }
  const std::string_view substitute = substituteFor(name);
  return least > 0 && !substitute.empty() ? substitute : nearest;
}

}  // namespace

std::span<const Format> allFormats() { return kFormats; }

const Format& findFormat(std::string_view name) {
  const std::string_view bare = name.substr(0, name.find(':'));
  if (const Format* format = lookUp(bare)) return *format;

  // dot's wording comes first, because scripts read the list from it.
  std::string message = "Format: " + quoted(name) + " not recognized.";
  if (const std::string_view nearest = nearestFormat(bare); !nearest.empty()) {
    message += " The nearest is " + quoted(nearest) + ".";
  }
  message += " Use one of:";
  for (const std::string_view known : formats()) message.append(" ").append(known);
  throw Refusal(message);
}

}  // namespace sugi::api

namespace sugi {

std::vector<std::string_view> formats() {
  std::vector<std::string_view> names;
  for (const api::Format& format : api::allFormats()) {
    names.insert(std::upper_bound(names.begin(), names.end(), format.name), format.name);
  }
  return names;
}

std::optional<Diagnostic> checkFormat(std::string_view format) {
  try {
    api::findFormat(format);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return Diagnostic{Severity::Error, refusal.message};
  }
}

}  // namespace sugi
