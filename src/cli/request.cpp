#include "cli/request.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/ascii.hpp"
#include "base/limit_names.hpp"
#include "base/shell_words.hpp"
#include "cli/failure.hpp"
#include "cli/font_folders.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

// "name=value", or "name" for name=true.
Attribute attributeFrom(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (text.empty() || equals == 0) throw Failure{"expected NAME=VALUE, not \"" + text + '"'};
  return {text.substr(0, equals), equals == std::string::npos ? "true" : text.substr(equals + 1)};
}

void setLimit(Limits& limits, const Attribute& setting) {
  std::string known;
  for (const auto& [name, field] : kNamedLimits) {
    known.append(" ").append(name);
    if (name != setting.name) continue;
    const char* end = setting.value.data() + setting.value.size();
    const auto [stop, fault] = std::from_chars(setting.value.data(), end, limits.*field);
    if (fault == std::errc() && stop == end && limits.*field >= 0) return;
    throw Failure{"--limit " + setting.name + " takes a whole number, not \"" + setting.value + '"'};
  }
  throw Failure{"there is no limit \"" + setting.name + "\". Use one of:" + known};
}

bool takeAttributeFlag(Arguments& arguments, Options& options) {
  if (const auto graph = arguments.value("-G")) {
    options.graphAttributes.push_back(attributeFrom(*graph));
  } else if (const auto node = arguments.value("-N")) {
    options.nodeAttributes.push_back(attributeFrom(*node));
  } else if (const auto edge = arguments.value("-E")) {
    options.edgeAttributes.push_back(attributeFrom(*edge));
  } else if (const auto all = arguments.value("-A")) {
    for (Attributes* list : {&options.graphAttributes, &options.nodeAttributes, &options.edgeAttributes}) {
      list->push_back(attributeFrom(*all));
    }
  } else if (const auto effort = arguments.value("--effort")) {
    options.graphAttributes.push_back({"effort", *effort});
  } else {
    return false;
  }
  return true;
}

// dot's flags of the form -q or -q1.
bool takeLevelFlag(Arguments& arguments, std::string_view name) {
  const std::string_view word = arguments.peek();
  return word.starts_with(name) &&
         word.find_first_not_of("0123456789.", name.size()) == std::string_view::npos && arguments.flag(word);
}

bool takeSwitch(Arguments& arguments, Request& request) {
  if (arguments.flag("-O")) {
    request.nameOutputs = true;
  } else if (takeLevelFlag(arguments, "-q")) {
    request.quiet = true;
  } else if (takeLevelFlag(arguments, "-v")) {
    request.verbose = true;
  } else if (arguments.flag("-y")) {
    request.options.invertY = true;
  } else if (arguments.flag("--layered")) {
    request.layered = true;
  } else if (const auto drop = arguments.truth("--drop-script-urls")) {
    request.options.dropScriptUrls = *drop;
  } else if (const std::string word(arguments.peek()); takeLevelFlag(arguments, "-n")) {
    request.keptPositions = word.size() > 2 ? word[2] - '0' : 1;
  } else if (takeLevelFlag(arguments, "-s")) {
    request.inputScale = word.size() > 2 ? word.substr(2) : "72";
  } else {
    return arguments.flag("-x");  // it means something only to a force-directed layout
  }
  return true;
}

std::string contentsOf(const std::string& path, const Limits& limits) {
  std::string bytes;
  readInput(path, limits.inputBytes, bytes);
  if (std::cmp_greater(bytes.size(), limits.inputBytes)) {
    throw Failure{path + " has more than " + std::to_string(limits.inputBytes) +
                  " bytes (limit: inputBytes)"};
  }
  if (bytes.empty()) throw Failure{path + " is empty"};
  return bytes;
}

std::string formatByExtension(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  std::string extension(dot == std::string_view::npos ? "" : path.substr(dot + 1));
  std::transform(extension.begin(), extension.end(), extension.begin(), ascii::lower);
  return checkFormat(extension) ? "dot" : extension;
}

void completeFormats(Request& request) {
  if (request.formats.empty()) {
    for (const std::string& output : request.outputs) request.formats.push_back(formatByExtension(output));
  }
  if (request.formats.empty()) request.formats.emplace_back("dot");
  while (request.formats.size() < request.outputs.size()) request.formats.push_back(request.formats.back());
  for (const std::string& format : request.formats) {
    if (const std::optional<Diagnostic> fault = checkFormat(format)) throw Failure{fault->message};
  }
  request.options.formats = request.formats;
}

void completeEngine(Request& request) {
  if (request.layered) {
    request.options.graphAttributes.push_back({"layout", "dot"});
  } else if (ascii::isOneOf(request.engine, {"neato", "fdp", "nop", "nop1", "nop2"})) {
    request.options.engine = request.keptPositions > 1   ? "nop2"
                             : request.keptPositions > 0 ? "nop"
                                                         : request.engine;
    if (!request.inputScale.empty())
      request.options.graphAttributes.push_back({"inputscale", request.inputScale});
  } else if (request.engine != "dot") {
    throw Failure{
        "the layout engine \"" + request.engine +
        "\" was asked for, but sugi draws layered layouts only; --layered draws the graph in layers anyway"};
  }
}

// A web server sets SERVER_NAME for the programs that it starts, and dot then reads only from GV_FILE_PATH.
NamedFiles namedFilesOf(const Request& request) {
  if (request.filePath) return NamedFiles(*request.filePath);
  if (std::getenv("SERVER_NAME") == nullptr) return {};
  const char* folders = std::getenv("GV_FILE_PATH");
  return NamedFiles(folders != nullptr ? folders : "");
}

}  // namespace

std::vector<std::string> standingFlags() {
  const char* flags = std::getenv("SUGI_FLAGS");
  if (flags == nullptr) return {};
  ShellWords split = splitShellWords(flags, Quoting::QuotesOnly);
  if (split.openQuote) throw Failure{std::string("a quote is never closed in: ") + flags};
  return std::move(split.words);
}

bool takeDrawingFlag(Arguments& arguments, Request& request) {
  if (!arguments.peek().starts_with('-')) return false;
  if (auto format = arguments.value("-T")) {
    request.formats.push_back(std::move(*format));
  } else if (auto output = arguments.value("-o")) {
    request.outputs.push_back(std::move(*output));
  } else if (auto engine = arguments.value("-K")) {
    request.engine = std::move(*engine);
  } else if (arguments.value("-l")) {
    request.namesLibrary = true;
  } else if (arguments.flag("-P")) {
    throw Failure{"-P draws Graphviz's plug-ins, and sugi has none; --help lists its formats"};
  } else if (const auto jobs = arguments.number("-j", 0)) {
    request.jobs = *jobs;
  } else if (auto font = arguments.value("--font")) {
    request.fontFiles.push_back(std::move(*font));
  } else if (const auto system = arguments.truth("--system-fonts")) {
    request.systemFonts = system;
  } else if (auto like = arguments.value("--like")) {
    request.likeFile = std::move(*like);
  } else if (auto folders = arguments.value("--file-path")) {
    request.filePath = std::move(folders);
  } else if (const auto limit = arguments.value("--limit")) {
    setLimit(request.options.limits, attributeFrom(*limit));
  } else {
    return takeAttributeFlag(arguments, request.options) || takeSwitch(arguments, request);
  }
  return true;
}

void complete(Request& request) {
  if (request.nameOutputs) request.outputs.clear();
  completeFormats(request);
  completeEngine(request);
  if (request.namesLibrary && !request.quiet)
    printMessage("Warning: -l is ignored, since sugi draws no shapes from PostScript libraries\n");

  Options& options = request.options;
  options.overrideAttributes = true;
  options.likeName = request.likeFile;
  if (!request.likeFile.empty()) options.like = contentsOf(request.likeFile, options.limits);
  for (const std::string& path : request.fontFiles) {
    if (const auto fault = options.fonts.add(contentsOf(path, options.limits), path))
      throw Failure{fault->message};
  }

  if (request.systemFonts != false) options.installedFonts = installedFonts();
  options.useInstalledFamilies = request.systemFonts == true;

  const std::int64_t most = options.limits.inputBytes;
  request.namedFiles = namedFilesOf(request);
  options.readFile = [most, named = request.namedFiles](std::string_view name) {
    const std::optional<std::string> path = named.find(name);
    return path ? readRegularFile(*path, most) : std::nullopt;
  };
  options.findFonts = [folders = std::make_shared<FontFolders>(request.namedFiles, most, request.quiet)](
                          std::string_view fontPath) { return folders->fontsFor(fontPath); };
}

Workers workersFor(const Request& request) {
  return Workers(request.jobs > 0 ? request.jobs : processorCount());
}

}  // namespace sugi::cli
