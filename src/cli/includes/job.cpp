#include "cli/includes/job.hpp"

#include <algorithm>

#include "cli/failure.hpp"
#include "includes/paths.hpp"
#include "includes/project/harmless_flags.hpp"

namespace sugi::cli {
namespace {

using includes::asPath;
using includes::asText;

constexpr int kNodesOnAPage = 100;

constexpr std::string_view kIncludesUsage =
    R"(Usage: sugi includes [OPTION...] FILE...     what these files include
       sugi includes [OPTION...] DIR...      all includes in these folders
       sugi includes --included-by FILE [DIR...]
       sugi includes DIR --site OUT

Draws the include graphs of C and C++ sources, in the style of Doxygen's.

Finding headers:
  -I DIR, -iquote DIR   search here; without these or -p, headers are found
                        under the root by the ending of their path
  -isystem DIR          read the headers here, but draw them as the system's
  -D NAME[=VALUE], -U NAME, -include FILE, -imacros FILE, -std=STD, -x LANG,
  -idirafter DIR, -fopenmp, -mavx2, @FILE and more, as for a compiler
  -p BUILD              take the flags from BUILD/compile_commands.json, and
                        ask its compiler for the predefined macros and folders
  --compiler NAME       ask this compiler instead; with none, what only a
                        compiler knows is undecided, and drawn dashed
  --all-branches        follow every branch of every #if
  --root DIR            the project's folder (default: the checkout)

Questions:
  --included-by         draw what includes the files
  --why HEADER          keep only the paths that pull in this header
  --cycles              list and highlight cycles; exit 1 if there are any
  --depth N             keep what is at most N includes away
  --max-nodes N         keep the N nearest nodes
  --exclude PATTERN     leave out files such as test, '*.pb.h' or 'src/**/gen'
  --no-system           leave out system headers
  --reduce              drop the edges that longer paths imply
  --group               draw folders as clusters
  --folders N           draw one node for each folder, N levels deep

Output:
  -o FILE, -TFORMAT     the format defaults to FILE's extension, or to svg
  --url TEMPLATE        links, from {path}, {name}, {absolute}, and Doxygen's
                        page names: {doxygen}.html, {Doxygen}.html
                        (default: the way from the output to the file)
  --site OUT            write an index, and a page with both graphs for each file
  -q, -v                print no warnings; print all of them

The other options of sugi --help work too, such as -Grankdir=LR and -j.
)";

bool takeCompilerFlag(Arguments& arguments, std::vector<std::string>& flags) {
  // -pthread is not "-p thread", and -O alone is dot's.
  const std::string_view word = arguments.peek();
  if (word.starts_with('@') || word == "-ansi" || (includes::isHarmless(word) && word != "-O")) {
    flags.push_back(arguments.take());
    return true;
  }
  for (const char* name : {"-I", "-D", "-U", "-iquote", "-isystem", "-idirafter", "-include", "-imacros",
                           "-iprefix", "-iwithprefixbefore", "-iwithprefix", "--sysroot", "-std=", "-x"}) {
    if (std::optional<std::string> value = arguments.value(name)) {
      flags.insert(flags.end(), {name, std::move(*value)});
      return true;
    }
  }
  return false;
}

// "--limit steps=N" is the scanner's; other limits are put back.
bool takeStepsLimit(Arguments& arguments, IncludeOptions& options) {
  const std::optional<std::string> limit = arguments.value("--limit");
  if (!limit) return false;
  const bool isSteps = limit->starts_with("steps=");
  arguments.prepend({"--limit", isSteps ? limit->substr(limit->find('=') + 1) : *limit});
  if (isSteps) options.steps = arguments.number("--limit", 1).value_or(1);
  return isSteps;
}

std::optional<std::string> filledValue(Arguments& arguments, std::string_view name) {
  std::optional<std::string> value = arguments.value(name);
  if (value && value->empty()) throw Failure{"missing argument for " + std::string(name)};
  return value;
}

bool takeProjectFlag(Arguments& arguments, IncludeOptions& options) {
  if (takeCompilerFlag(arguments, options.flags)) return true;
  if (auto database = filledValue(arguments, "-p")) {
    options.database = std::move(*database);
  } else if (auto compiler = filledValue(arguments, "--compiler")) {
    options.compiler = std::move(*compiler);
  } else if (auto root = filledValue(arguments, "--root")) {
    options.root = std::move(*root);
  } else if (auto pattern = arguments.value("--exclude")) {
    options.exclude.push_back(std::move(*pattern));
  } else if (arguments.flag("--all-branches")) {
    options.allBranches = true;
  } else {
    return takeStepsLimit(arguments, options);
  }
  return true;
}

bool takeQueryFlag(Arguments& arguments, IncludeQuery& query) {
  if (auto header = filledValue(arguments, "--why")) {
    query.why = std::move(*header);
  } else if (const auto depth = arguments.number("--depth", 0)) {
    query.depth = *depth;
  } else if (const auto most = arguments.number("--max-nodes", 0)) {
    query.maxNodes = *most;
  } else if (const auto levels = arguments.number("--folders", 1)) {
    query.folders = *levels;
  } else if (arguments.flag("--no-system")) {
    query.system = false;
  } else if (arguments.flag("--reduce")) {
    query.reduce = true;
  } else if (arguments.flag("--cycles")) {
    query.markCycles = true;
  } else {
    return false;
  }
  return true;
}

bool takeViewFlag(Arguments& arguments, IncludesJob& job) {
  if (auto url = arguments.value("--url")) {
    job.url = std::move(url);
  } else if (auto site = filledValue(arguments, "--site")) {
    job.site = std::move(*site);
  } else if (arguments.flag("--included-by")) {
    job.includedBy = true;
  } else if (arguments.peek().starts_with("--included-by=")) {
    job.operands.push_back(filledValue(arguments, "--included-by").value_or(""));
    job.includedBy = true;
  } else if (arguments.flag("--group")) {
    job.group = true;
  } else if (arguments.flag("--help") || arguments.flag("-h") || arguments.flag("-?")) {
    job.wantsHelp = true;
  } else {
    return false;
  }
  return true;
}

void checkUrlFields(std::string_view url) {
  constexpr std::string_view kFields[] = {"{path}", "{name}", "{absolute}", "{doxygen}", "{Doxygen}"};
  for (std::size_t at = url.find('{'); at != std::string_view::npos; at = url.find('{', at + 1)) {
    const std::string_view field = url.substr(at, std::min(url.find('}', at), url.size()) - at + 1);
    if (std::find(std::begin(kFields), std::end(kFields), field) != std::end(kFields)) continue;
    throw Failure{"--url knows no field " + std::string(field) +
                  ". Use one of: {path} {name} {absolute} {doxygen} {Doxygen}"};
  }
}

std::string formatOfFile(const std::string& path) {
  const std::string extension = asText(asPath(path).extension());
  if (extension == ".map") return "cmapx";
  if (extension == ".dot" || extension == ".gv") return "canon";
  return extension.empty() ? "svg" : extension.substr(1);
}

void settleOutput(IncludesJob& job) {
  Request& request = job.request;
  const bool namesOutput = !request.formats.empty() || !request.outputs.empty() || request.nameOutputs;
  if (!job.site.empty() &&
      (namesOutput || job.includedBy || !job.query.why.empty() || job.query.folders > 0)) {
    throw Failure{
        "--site draws both graphs of every file, and does not go with -T, -o, -O, --included-by, --why or "
        "--folders"};
  }
  job.wantsPicture = namesOutput || !job.query.markCycles;
  if (job.query.maxNodes < 0) job.query.maxNodes = job.site.empty() ? 0 : kNodesOnAPage;
  for (std::size_t i = request.formats.size(); i < request.outputs.size(); ++i)
    request.formats.push_back(formatOfFile(request.outputs[i]));
  if (request.formats.empty()) request.formats.emplace_back("svg");
  complete(request);
}

}  // namespace

std::string_view includesUsage() { return kIncludesUsage; }

IncludesJob readIncludesJob(Arguments& arguments) {
  IncludesJob job;
  job.query.maxNodes = -1;  // its default depends on --site
  while (!arguments.done()) {
    const bool taken = takeProjectFlag(arguments, job.options) || takeQueryFlag(arguments, job.query) ||
                       takeViewFlag(arguments, job) || takeDrawingFlag(arguments, job.request);
    if (job.wantsHelp) return job;
    if (taken) continue;
    if (std::optional<std::string> operand = arguments.operand()) job.operands.push_back(std::move(*operand));
  }
  if (job.operands.empty() && job.options.database.empty())
    throw Failure{"name a file or folder; sugi includes --help lists the options"};
  if (job.url) checkUrlFields(*job.url);
  settleOutput(job);
  return job;
}

}  // namespace sugi::cli
