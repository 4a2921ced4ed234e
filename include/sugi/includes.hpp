/// @file
/// Include graphs straight from C and C++ source. Not part of the WebAssembly build.
///
///     sugi::IncludeProject project(files, {.root = "/home/me/app", .flags = {"-Iinclude"}});
///     sugi::IncludeGraph graph = project.includes({"src/main.cpp"});
///     sugi::Output svg = sugi::convert(sugi::picture(graph), "svg");
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/diagnostic.hpp"
#include "sugi/graph.hpp"

namespace sugi {

/// The scanner's only way to files. Paths are absolute, with forward slashes. Calls come from every thread
/// that uses the project.
class SUGI_API SourceFiles {
 public:
  virtual ~SourceFiles() = default;

  /// The one path by which a file is known, with links and ".." resolved. Empty if it is no file.
  virtual std::string findFile(const std::string& path) = 0;

  /// The same for a folder.
  virtual std::string findFolder(const std::string& path) = 0;

  /// The bytes of a file, or nothing if it cannot be read. Asked once for each.
  virtual std::optional<std::string> read(const std::string& path) = 0;

  /// All files in a folder and below it that may be sources, in any order.
  virtual std::vector<std::string> list(const std::string& folder) = 0;
};

/// A run of a compiler's preprocessor that the scanner asks for.
struct CompilerCall {
  /// IncludeOptions::compiler, or else a name or absolute path from the database that is spelled like a GCC
  /// or Clang driver. A database is not trusted: run no program that lies in one of `untrustedFolders`.
  std::string program{};
  std::vector<std::string> untrustedFolders{};  ///< The root and the build folders.
  std::vector<std::string> arguments{};         ///< Only flags that are known to be harmless.
  std::string input{};                          ///< For standard input; at most 4,096 bytes.
};

/// What came of a CompilerCall.
struct CompilerReply {
  bool ok = false;       ///< It ran, and exited with 0.
  std::string output{};  ///< Standard output and standard error, in English; or why it was not run.
};

/// How a project is compiled.
struct IncludeOptions {
  /// The project's folder, absolute. Files in it are named relative to it.
  std::string root{};
  /// What relative paths in `flags` and `database` start from. The root if empty.
  std::string folder{};
  /// A compiler's arguments, such as -I, -isystem, -D, -include and -std. Without -I, -iquote or a database,
  /// headers are found under the root by the ending of their path.
  std::vector<std::string> flags{};
  /// The path of a compile_commands.json. `flags` are added to each of its commands.
  std::string database{};
  /// Patterns with `*`, `**` and `?`. Files that match are read for their macros, but appear in no graph.
  std::vector<std::string> exclude{};
  /// Follow every branch of every `#if`.
  bool allBranches = false;
  /// The work, counted in tokens, that one source and its headers may take; a single directive may take a
  /// twentieth. More is an error.
  std::int64_t steps = 40'000'000;
  /// If set, compilers are asked for their macros and folders. Otherwise what only they know is undecided.
  /// Any thread may call it.
  std::function<CompilerReply(const CompilerCall&)> runCompiler{};
  /// The compiler to ask in place of those that the database names, and also without a database.
  std::string compiler{};
  /// The folders of CPATH, which count where a compiler is asked. Keep that variable from the compiler
  /// itself.
  std::vector<std::string> cpath{};
};

/// Files and their includes. The text that it refers to lives as long as its IncludeProject.
struct IncludeGraph {
  /// A file, or a folder if IncludeQuery::folders was set.
  struct Node {
    std::string_view path;   ///< Relative to the root; but see `system` and `outside`.
    std::string_view label;  ///< As it was first included, or else its path.
    bool start = false;      ///< The graph was asked about this file.
    bool system = false;     ///< Not found on the project's paths. Its path is its name.
    bool folder = false;     ///< Stands for the files of a folder.
    bool cut = false;        ///< Some of its neighbours were left out to keep the graph small.
    bool outside = false;    ///< Not under the root. Its path starts at its -I folder, or else with "../".
  };

  /// When an include is carried out.
  enum class When : std::uint8_t {
    Always,     ///< In all that was scanned.
    Sometimes,  ///< It depends on the includer or the flags: some scans ran it, and others skipped it.
    Undecided,  ///< It depends on what only a compiler knows, and none was asked.
    Never,      ///< Only in IncludeProject::inactive().
  };

  /// The first directive by which one node includes another.
  struct Edge {
    int from = 0;                  ///< The includer, as an index into `nodes`.
    int to = 0;                    ///< What it includes.
    std::string_view file;         ///< The file that holds the directive.
    int line = 0;                  ///< 0 for the compiler's -include, and in a system header.
    std::string_view name;         ///< What stands between the quotes or brackets.
    bool cyclic = false;           ///< Part of a cycle; only set by IncludeQuery::markCycles.
    When when = When::Always;      ///< Of several directives, the surest stands for all.
    std::string_view condition{};  ///< What it depends on, unless it is carried out always.
    std::vector<int> repeats{};    ///< The lines on which the same header is included again.
    bool bySystem = false;         ///< The includer is a system header, or says so with a pragma.
  };

  std::vector<Node> nodes{};
  std::vector<Edge> edges{};
  /// The graph leads from its start to the files that include it.
  bool upward = false;
};

/// What to keep of a graph. The steps are taken in this order.
struct IncludeQuery {
  bool system = true;  ///< Keep system headers, and what they include.
  std::string why{};   ///< Keep only the paths to the files whose path ends so; nothing if there are none.
  int folders = 0;     ///< If positive, one node for each folder, down to this many levels.
  bool markCycles = false;  ///< Set IncludeGraph::Edge::cyclic.
  int depth = 0;            ///< If positive, keep what lies within this many steps of the start.
  int maxNodes = 0;         ///< If positive, keep this many nodes, nearest first.
  bool reduce = false;      ///< Drop the edges that longer paths imply.
};

/// The part of a graph that a query asks for.
SUGI_API IncludeGraph select(const IncludeGraph& graph, const IncludeQuery& query);

/// Shortest cycles, each as its edges in order. Every edge on a cycle is in one, up to a hundred cycles for
/// each knot of nodes that all reach each other. IncludeQuery::markCycles finds the edges beyond that too.
SUGI_API std::vector<std::vector<IncludeGraph::Edge>> findCycles(const IncludeGraph& graph);

/// How an include graph is drawn.
struct IncludeStyle {
  /// The URL of a node's path. It is not asked about starts and system headers. No links if unset.
  std::function<std::string(std::string_view path)> link{};
  /// Draw folders as clusters.
  bool group = false;
};

/// The graph in the style of Doxygen's include graphs, ready for draw() or convert(). Nodes are named by
/// their path, system headers as `<name>`.
SUGI_API Graph picture(const IncludeGraph& graph, const IncludeStyle& style = {});

/// A tree of sources. Each file is read once. Paths are absolute, or as in IncludeGraph::Node. Any number of
/// threads may call its functions at once, and results do not depend on the order of the scans.
class SUGI_API IncludeProject {
 public:
  /// Reads the database, if there is one. `files` must outlive the project.
  IncludeProject(SourceFiles& files, const IncludeOptions& options);
  IncludeProject(const IncludeProject&) = delete;
  IncludeProject& operator=(const IncludeProject&) = delete;
  ~IncludeProject();

  /// False after an error: a damaged database, or a file that was asked for and cannot be read.
  [[nodiscard]] bool ok() const;

  /// The errors so far, then the warnings, by file and line.
  [[nodiscard]] Diagnostics diagnostics() const;

  /// The absolute paths of the sources, headers, database and response files that were read so far, in order.
  [[nodiscard]] std::vector<std::string> inputs() const;

  /// The C and C++ files in a folder and below it, in order.
  std::vector<std::string> sourcesIn(std::string_view folder);

  /// The files that the database compiles, in order.
  std::vector<std::string> sourcesInDatabase();

  /// What these files include, directly or not, when each is compiled by itself.
  IncludeGraph includes(const std::vector<std::string>& paths);

  /// Adds what a file includes to what whole() and includedBy() know.
  void scan(std::string_view path);

  /// All that the scanned files include. No node is a start.
  IncludeGraph whole();

  /// The includes in the files of whole() that every scan skipped, one edge for each directive. A header that
  /// a macro would name is a system header of that macro's name.
  IncludeGraph inactive();

  /// What includes these files, directly or not, in the scanned files. A name that is no file stands for all
  /// headers whose path ends so, system headers too.
  IncludeGraph includedBy(const std::vector<std::string>& names);

  /// The path by which graphs know a file. Empty if there is no such file.
  std::string_view pathOf(std::string_view file);

  /// Fills in a template for a node's path: `{path}`, `{name}`, `{absolute}`, and Doxygen's page name without
  /// ".html" as `{doxygen}` (CASE_SENSE_NAMES=NO) or `{Doxygen}` (YES).
  std::string link(std::string_view urlTemplate, std::string_view path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sugi
