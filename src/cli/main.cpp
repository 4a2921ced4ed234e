// The command line. It draws through the public headers alone.
#include "cli/batch.hpp"
#include "cli/failure.hpp"
#include "cli/filters.hpp"
#include "cli/includes/command.hpp"
#include "cli/program_names.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

constexpr std::string_view kUsage = R"(Usage: sugi [OPTION...] [FILE...]
       sugi includes [OPTION...] PATH...     (see sugi includes --help)

Draws graphs in the DOT language in layers, and takes the flags of Graphviz's
dot. Without a file it reads standard input.

Output:
  -TFORMAT            the format (default: by -o's extension, else dot); may be
                      repeated
  -o FILE             where the matching -T goes (default: standard output)
  -O                  name each output after its input: a.dot gives a.dot.svg
  -y                  y grows downwards in the data formats

Drawing:
  -GNAME=VALUE        set an attribute of the graph, whatever the file says
  -NNAME=VALUE        set a default for nodes
  -ENAME=VALUE        set a default for edges
  -ANAME=VALUE        all three
  --effort N          spend N times the usual work on avoiding crossings
  --like FILE         stay close to an earlier drawing, from -Tjson or -Tdot
  --font FILE         add a font, by its name and as a fallback
  --system-fonts      measure and draw with the installed font that is named
  --system-fonts=false
                      take not even missing characters from installed fonts
  -Kneato -n          keep nodes at their pos, in points; -n2 keeps edges too
  --layered           draw in layers even if another engine is asked for
  --drop-script-urls=false
                      keep links such as javascript:
  --file-path FOLDERS read the files that a graph names from these folders only
  --limit NAME=N      change a limit on the input, such as nodes=5000

Running:
  -j N                use N threads (default: one for each processor)
  -q                  print no warnings
  -v                  print the time of each phase
  --dot-path[=all]    print the folder in which sugi goes by the names dot, tred,
                      unflatten, acyclic and nop; with all, also neato and gvpr
  -V, --version       print the version, as dot does and as sugi
  -?, --help          print this

SUGI_FLAGS holds further flags, and DOTFONTPATH folders of fonts. Under
SERVER_NAME, --file-path is on, with the folders of GV_FILE_PATH.

Formats:)";

void print(const std::string& text) { writeOutput(std::string(kStandardStream), text); }

std::string usage() {
  constexpr std::size_t kColumns = 80;
  std::string text(kUsage);
  for (const std::string_view format : formats()) {
    if (text.size() - text.rfind('\n') + format.size() > kColumns) text += "\n        ";
    text.append(" ").append(format);
  }
  return text + '\n';
}

// Answers a flag that asks a question in place of a drawing.
bool answer(Arguments& arguments, const std::string& program) {
  if (arguments.flag("-V") || (program == "dot" && arguments.flag("--version"))) {
    printMessage(versionLine("dot"));
  } else if (arguments.flag("--version")) {
    print("sugi " + std::string(version()) + '\n');
  } else if (arguments.flag("-?") || arguments.flag("--help") || arguments.flag("-h")) {
    print(usage());
  } else if (arguments.flag("--dot-path")) {
    print(folderOfLinks(false) + '\n');
  } else if (const auto which = arguments.value("--dot-path")) {
    if (*which != "all") throw Failure{"--dot-path takes no value or \"all\", not \"" + *which + '"'};
    print(folderOfLinks(true) + '\n');
  } else {
    return arguments.flag("-c");  // installers run this to register plug-ins
  }
  return true;
}

int runDot(Arguments& arguments, const std::string& program) {
  Request request;
  if (isEngineName(program)) request.engine = program;
  std::vector<std::string> inputs;
  while (!arguments.done()) {
    arguments.splitJoined(kJoinableSwitches, kJoinableValued);
    if (answer(arguments, program)) return kSucceeded;
    if (takeDrawingFlag(arguments, request)) continue;
    if (std::optional<std::string> input = arguments.operand()) inputs.push_back(std::move(*input));
  }
  complete(request);
  if (inputs.empty()) {
    if (!request.quiet && inputIsTerminal())
      printMessage("sugi: reading DOT from the terminal; see --help\n");
    inputs.emplace_back(kStandardStream);
  }
  return drawFiles(inputs, request);
}

// Some callers ask such a program for its version only to learn whether Graphviz is installed.
int standIn(Arguments& arguments, const std::string& program) {
  if (!arguments.flag("-V") && !arguments.flag("--version")) {
    throw Failure{"this is sugi, not Graphviz's " + program +
                  "; it replaces only dot, tred, unflatten, acyclic and nop"};
  }
  printMessage(versionLine(program));
  return kSucceeded;
}

int run(std::vector<std::string> words) {
  Arguments arguments(std::move(words));
  const std::string program = arguments.done() ? "" : programName(arguments.take());
  if (isForeignName(program)) return standIn(arguments, program);
  if (const std::optional<int> code = runFilter(program, arguments)) return *code;
  const bool drawsIncludes = arguments.flag("includes");
  arguments.prepend(standingFlags());
  return drawsIncludes ? runIncludes(arguments) : runDot(arguments, program);
}

}  // namespace
}  // namespace sugi::cli

int main(int argc, char** argv) {
  using namespace sugi::cli;
  return reportingFaults(kFailed, [&] { return run(startProcess(argc, argv)); });
}
