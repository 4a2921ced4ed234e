#include "api/formats.hpp"

#include <algorithm>

#include "api/script_links.hpp"
#include "render/compress/deflate.hpp"
#include "render/data/data.hpp"
#include "render/map/map.hpp"
#include "render/print/print.hpp"
#include "render/raster/raster.hpp"
#include "render/svg/svg.hpp"
#include "sugi/sugi.hpp"

namespace sugi::api {
namespace {

using render::Detail;
using Job = const WriteJob&;

// The output may replace the source, so it keeps the author's links.
template <Detail detail>
void writeDotAsStated(Job job) {
  render::writeDot({job.graph, job.scene, job.invertY}, detail, job.context, job.out);
}

render::DataInput dataOf(Job job) {
  render::DataInput input{job.graph, job.scene, job.invertY};
  if (job.dropScriptUrls) input.replacements = withoutScriptLinks(job.graph, job.context);
  return input;
}

template <auto write, auto... variant>
void writeData(Job job) {
  write(dataOf(job), variant..., job.context, job.out);
}

template <int version>
void writeOlderXdot(Job job) {
  render::DataInput input = dataOf(job);
  input.xdotVersion = version;
  render::writeDot(input, Detail::Drawing, job.context, job.out);
}

template <auto write>
void writeScene(Job job) {
  write(*job.scene, job.context, job.out);
}

#ifndef SUGI_BROWSER
void writeSvgz(Job job) {
  render::Buffer svg;
  render::writeSvg(*job.scene, job.context, svg);
  render::writeGzip(svg.view(), job.context.cancellation, job.out);
}
#endif

constexpr Format kFormats[] = {
    {"svg", writeScene<render::writeSvg>, ImageUse::Names},
    {"svg_inline", writeScene<render::writeInlineSvg>, ImageUse::Names},
    {"cmap", writeScene<render::writeCmap>},
    {"cmapx", writeScene<render::writeCmapx>},
    {"cmapx_np", writeScene<render::writeCmapxRectangles>},
    {"imap", writeScene<render::writeImap>},
    {"imap_np", writeScene<render::writeImapRectangles>},
    {"ismap", writeScene<render::writeIsmap>},
    {"canon", writeDotAsStated<Detail::Stated>, ImageUse::None, false},
    {"dot", writeDotAsStated<Detail::Layout>},
    {"gv", writeDotAsStated<Detail::Layout>},
    {"xdot", writeData<render::writeDot, Detail::Drawing>, ImageUse::Names},
    {"xdot1.2", writeOlderXdot<2>, ImageUse::Names},
    {"xdot1.4", writeOlderXdot<4>, ImageUse::Names},
    {"xdot_json", writeData<render::writeXdotJson>, ImageUse::None, false},
    {"dot_json", writeData<render::writeJson, Detail::Stated>, ImageUse::None, false},
    {"json0", writeData<render::writeJson, Detail::Layout>},
    {"json", writeData<render::writeJson, Detail::Drawing>, ImageUse::Names},
    {"plain", writeData<render::writePlain, false>},
    {"plain-ext", writeData<render::writePlain, true>},
#ifndef SUGI_BROWSER  // these need the fonts' outlines or a compressor, which the browser build leaves out
    {"png", writeScene<render::writePng>, ImageUse::Embeds},
    {"jpg", writeScene<render::writeJpeg>, ImageUse::Embeds},
    {"jpeg", writeScene<render::writeJpeg>, ImageUse::Embeds},
    {"jpe", writeScene<render::writeJpeg>, ImageUse::Embeds},
    {"gif", writeScene<render::writeGif>, ImageUse::Embeds},
    {"pdf", writeScene<render::writePdf>, ImageUse::Embeds},
    {"ps", writeScene<render::writePostScript>, ImageUse::Embeds},
    {"ps2", writeScene<render::writePostScript>, ImageUse::Embeds},
    {"eps", writeScene<render::writeEps>, ImageUse::Embeds},
    {"svgz", writeSvgz, ImageUse::Names},
#endif
};

// Any renderer is accepted. These are the ones that dot's callers look for.
std::vector<std::string_view> renderersOf(const Format& format) {
  if (format.name.starts_with("svg")) return {":svg:core", ":cairo:cairo"};
  if (format.images == ImageUse::Embeds) return {":cairo:cairo", ":cairo:gd", ":gd:gd"};
  return {":core"};
}

}  // namespace

const Format* lookUpFormat(std::string_view name) {
  const std::string_view bare = name.substr(0, name.find(':'));
  const auto* found = std::find_if(std::begin(kFormats), std::end(kFormats),
                                   [&](const Format& format) { return format.name == bare; });
  return found == std::end(kFormats) ? nullptr : found;
}

const Format& findFormat(std::string_view name) {
  const Format* format = lookUpFormat(name);
  if (format != nullptr && !name.ends_with(':')) return *format;

  // In dot's wording, because scripts read the list from it.
  std::string message = "Format: " + quoted(name) + " not recognized. Use one of:";
  for (const std::string_view known : format == nullptr ? formats() : renderersOf(*format))
    message.append(" ").append(format == nullptr ? "" : format->name).append(known);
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
