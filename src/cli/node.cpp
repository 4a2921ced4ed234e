#ifdef __EMSCRIPTEN__
#include "cli/node.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <memory>

// clang-format off
EM_JS_DEPS(sugi_node, "$stringToNewUTF8,$UTF8ToString");
EM_JS(char*, sugi_node_program_path, (), { return stringToNewUTF8(Module["host"].programPath); });
EM_JS(void, sugi_node_set_writing, (bool writing), { Module["host"].setWriting(Boolean(writing)); });
EM_JS(char*, sugi_node_run, (char** words, char** variables, const char* input, bool* ok), {
  const listAt = (address) => {
    const list = [];
    for (let at = address >> 2; HEAPU32[at]; ++at) list.push(UTF8ToString(HEAPU32[at]));
    return list;
  };
  const reply = Module["host"].run(listAt(words), listAt(variables), UTF8ToString(input));
  HEAP8[ok] = reply.ok;
  return stringToNewUTF8(reply.output);
});
// clang-format on

namespace sugi::cli::node {
namespace {

std::string taken(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owned(text, std::free);
  return owned ? text : "";
}

}  // namespace

std::string programPath() { return taken(sugi_node_program_path()); }

void setWriting(bool writing) { sugi_node_set_writing(writing); }

CompilerReply run(char** words, char** variables, const std::string& input) {
  CompilerReply reply;
  reply.output = taken(sugi_node_run(words, variables, input.c_str(), &reply.ok));
  return reply;
}

}  // namespace sugi::cli::node
#endif
