#include "cli/program_names.hpp"

#include <algorithm>
#include <vector>

#include "base/ascii.hpp"
#include "base/version.hpp"
#include "cli/failure.hpp"
#include "cli/system.hpp"

namespace sugi::cli {

std::string programName(std::string_view path) {
  std::string name(path.substr(path.find_last_of("/\\") + 1));
  std::transform(name.begin(), name.end(), name.begin(), ascii::lower);
  return name.substr(0, name.find(".exe"));
}

bool isEngineName(std::string_view name) {
  return ascii::isOneOf(name, {"circo", "fdp", "neato", "osage", "patchwork", "sfdp", "twopi"});
}

bool isForeignName(std::string_view name) {
  return ascii::isOneOf(
      name, {"bcomps",    "ccomps", "cluster",  "diffimg",    "dijkstra", "dot2gxl", "dot_sandbox", "dotty",
             "edgepaint", "gc",     "gml2gv",   "graphml2gv", "gv2gml",   "gv2gxl",  "gvcolor",     "gvedit",
             "gvgen",     "gvmap",  "gvmap.sh", "gvpack",     "gvpr",     "gxl2dot", "gxl2gv",      "lefty",
             "lneato",    "mingle", "mm2gv",    "prune",      "sccmap",   "smyrna",  "vimdot"});
}

std::string versionLine(std::string_view name) {
  return std::string(name) + (name == "dot" ? " - graphviz" : "") +
         " version " SUGI_DOT_VERSION " (sugi " SUGI_VERSION ")\n";
}

std::string folderOfLinks(bool all) {
  std::vector<std::string_view> names = {"dot", "acyclic", "nop", "tred", "unflatten"};
  if (all) names.insert(names.end(), {"gvpr", "neato"});
  const std::string suffix = all ? "-all" : "";
  const std::string program = programPath();
  if (program.empty()) throw Failure{"can't tell where this program lies, and so can't link to it"};

  // The first is for an installation, the second for a build folder.
  for (const char* relative : {SUGI_DOT_FOLDER, "libexec/sugi"}) {
    std::string folder = resolved(program.substr(0, program.rfind('/') + 1).append(relative).append(suffix));
    const auto isThere = [&](std::string_view name) { return holdsProgram(folder, name); };
    if (!folder.empty() && std::all_of(names.begin(), names.end(), isThere)) return folder;
  }

  const std::string cache = cacheFolder();
  if (cache.empty())
    throw Failure{"there is no cache folder to make the links in; set HOME or XDG_CACHE_HOME"};
  // Each copy of sugi has its own.
  const std::string folder =
      cache + "/sugi/links-" + std::to_string(std::hash<std::string>()(program)) + suffix;
  for (const std::string_view name : names) {
    if (!holdsProgram(folder, name)) linkProgram(folder, name);
  }
  return resolved(folder);
}

}  // namespace sugi::cli
