#include "api/formats.hpp"

#include <algorithm>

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

}  // namespace

const Format* lookUpFormat(std::string_view name) {
  const std::string_view bare = name.substr(0, name.find(':'));
  const auto* found = std::find_if(std::begin(kFormats), std::end(kFormats),
                                   [&](const Format& format) { return format.name == bare; });
  return found == std::end(kFormats) ? nullptr : found;
}

const Format& findFormat(std::string_view name) {
  if (const Format* format = lookUpFormat(name)) return *format;

  // In dot's wording, because scripts read the list from it.
  std::string message = "Format: " + quoted(name) + " not recognized. Use one of:";
  for (const std::string_view known : formats()) message.append(" ").append(known);
  throw Refusal(message);
}

}  // namespace sugi::api

namespace sugi {

std::vector<std::string_view> formats() {
  std::vector<std::string_view> names;
  for (const api::Format& format : api::kFormats) {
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
