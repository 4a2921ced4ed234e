// What is asked of a compiler, and what is made of its answers. The compiler here is a function.
#include <algorithm>

#include "includes/project/harmless_flags.hpp"
#include "scanning.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

struct FakeCompiler {
  IncludeOptions options() {
    return {.database = "db.json", .runCompiler = [this](const CompilerCall& call) { return run(call); }};
  }

  CompilerReply run(const CompilerCall& call) {
    std::string line = call.program;
    for (const std::string& argument : call.arguments) line += ' ' + argument;
    lines.push_back(line);
    inputs += call.input;
    if (call.input.starts_with("sugi_answer 0 __has_builtin(known)")) return {true, "sugi_answer 0 1\n"};
    return {true,
            "#include <...> search starts here:\n /sys\nEnd of search list.\n#define __linux__ 1\n"
            "#define sugi_built_in___has_builtin \n"};
  }

  std::vector<std::string> lines;
  std::string inputs;
};

std::string entry(const std::string& file, const std::string& command) {
  return R"({"directory": "/p", "file": ")" + file + R"(", "command": ")" + command + "\"}";
}

}  // namespace

TEST_CASE("a compiler's macros, folders and answers decide") {
  FakeCompiler compiler;
  Scan scan({{"db.json", '[' + entry("m.c", "cc") + ']'},
             {"/sys/limits.h", "#define INT_MAX 99"},
             {"m.c",
              "#include <limits.h>\n#if __linux__ && !_WIN32 && INT_MAX == 99 && !__has_include(<no>)\n"
              "#if __has_builtin(known) && !__has_builtin(unknown) && !__has_builtin(_Pragma(\"x\"))\n"
              "#include <yes>\n#endif\n#else\n#include <no>\n#endif"}},
            compiler.options());
  CHECK(scan.includes("m.c") == "m.c><limits.h> m.c><yes>");
  CHECK(compiler.inputs.find("_Pragma(") == std::string::npos);
  CHECK(scan.messages().empty());
}

TEST_CASE("it is asked once for each set of flags that matter, and given only harmless ones") {
  FakeCompiler compiler;
  Scan scan({{"db.json",
              '[' + entry("a.c", "ccache gcc -DA -Wall -mavx2 -fplugin=x.so -B. -specs=s -MF d -o a") + ',' +
                  entry("b.c", "gcc -mavx2 -wrapper sh -Xclang -load -mllvm -O2 -march=../x @r -I.") + ',' +
                  entry("c.c", "clang++ -ansi -target arm -fopenmp -std=c++17/x") + ']'},
             {"r", "-fpass-plugin=p --config c"},
             {"a.c", ""},
             {"a.h", ""},
             {"b.c", ""},
             {"c.c", ""}},
            compiler.options());
  scan.whole();
  CHECK(compiler.lines == std::vector<std::string>{"gcc -E -w -dM -v -x c -mavx2 -",
                                                   "clang++ -E -w -dM -v -x c++ --target=arm -fopenmp -"});
}

TEST_CASE("what is no driver, or would read the project, is not run") {
  for (const char* command : {"sh -c gcc", "./configure", "cl.exe", "gcc --sysroot=sub"}) {
    INFO(command);
    FakeCompiler compiler;
    Scan scan({{"db.json", '[' + entry("m.c", command) + ']'},
               {"sub/a.h", ""},
               {"m.c", "#if _WIN32\n#include <a>\n#endif"}},
              compiler.options());
    CHECK(scan.project.includes({"m.c"}).edges.at(0).when == IncludeGraph::When::Undecided);
    CHECK(compiler.lines.empty());
    CHECK(scan.messages().starts_with(":0: cannot ask"));
  }
  for (const char* name :
       {"cc", "g++-12", "clang++-15.0", "arm-none-eabi-gcc.exe", "x86_64-w64-mingw32-g++-posix"})
    CHECK(includes::isCompilerDriver(name));
  for (const char* name : {"", "gcc-ar", "clang-tidy", "nvcc", "rm", "a;gcc", "gcc.sh"})
    CHECK_FALSE(includes::isCompilerDriver(name));
}
