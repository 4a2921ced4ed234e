// The command line. It draws through the public headers alone.
#include <cstdlib>

#include "base/shell_words.hpp"
#include "base/version.hpp"
#include "cli/batch.hpp"
#include "cli/failure.hpp"
#include "cli/includes/command.hpp"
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
  --font FILE         add a TrueType font, by its name and as a fallback
  --layered           draw in layers even if another engine is asked for
  --drop-script-urls=false
                      keep links such as javascript:
  --file-path FOLDERS read the files that a graph names from these folders only
  --limit NAME=N      change a limit on the input, such as nodes=5000

Running:
  -j N                use N threads (default: one for each processor)
  -q                  print no warnings
  -v                  print the time of each phase
  --dot-path          print the folder in which sugi goes by the name of dot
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

// The first candidate is for an installation, the second for a build folder.
std::string dotFolder() {
  for (const char* relative : {SUGI_DOT_FOLDER, "libexec/sugi"}) {
    std::string folder = besideProgram(relative);
    if (!folder.empty()) return folder;
  }
  throw Failure{
      "this copy of sugi has no folder with a dot link. To make one: mkdir DIR; ln -s /path/to/sugi DIR/dot"};
}

std::string programName(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return std::string(path.substr(0, path.find(".exe")));
}

// Answers a flag that asks a question in place of a drawing.
bool answer(Arguments& arguments, const std::string& program) {
  if (arguments.flag("-V") || (program == "dot" && arguments.flag("--version"))) {
    printMessage("dot - graphviz version " SUGI_DOT_VERSION " (sugi " SUGI_VERSION ")\n");
  } else if (arguments.flag("--version")) {
    print("sugi " + std::string(version()) + '\n');
  } else if (arguments.flag("-?") || arguments.flag("--help") || arguments.flag("-h")) {
    print(usage());
  } else if (arguments.flag("--dot-path")) {
    print(dotFolder() + '\n');
  } else {
    return arguments.flag("-c");  // installers run this to register plug-ins
  }
  return true;
}

int runDot(Arguments& arguments, const std::string& program) {
  Request request;
  for (const char* engine : {"neato", "fdp", "sfdp", "circo", "twopi", "osage", "patchwork"}) {
    if (program == engine) request.engine = engine;
  }
  std::vector<std::string> inputs;
  while (!arguments.done()) {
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

int run(std::vector<std::string> words) {
  Arguments arguments(std::move(words));
  const std::string program = arguments.done() ? "" : programName(arguments.take());
  const bool drawsIncludes = arguments.flag("includes");
  if (const char* flags = std::getenv("SUGI_FLAGS")) {
    const ShellWords split = splitShellWords(flags, Quoting::QuotesOnly);
    if (split.openQuote) throw Failure{std::string("a quote is never closed in: ") + flags};
    arguments.prepend(split.words);
  }
  return drawsIncludes ? runIncludes(arguments) : runDot(arguments, program);
}

}  // namespace
}  // namespace sugi::cli

int main(int argc, char** argv) {
  using namespace sugi::cli;
  try {
    return run(startProcess(argc, argv));
  } catch (const Failure& failure) {
    printMessage("Error: " + failure.message + '\n');
  } catch (const std::bad_alloc&) {
    printMessage("Error: out of memory\n");
  } catch (const std::exception& exception) {
    printMessage(std::string("Error: ") + exception.what() + '\n');
  }
  return kFailed;
}
