#include "cli/delivery.hpp"

#include "cli/system.hpp"

namespace sugi::cli {
namespace {

// "a.dot" and "png:cairo" give "a.dot.cairo.png"; its second graph gives "a.dot.2.cairo.png".
std::string automaticName(const std::string& input, int number, std::string_view format) {
  std::string name = input == kStandardStream ? "noname.gv" : input;
  if (number > 1) name += '.' + std::to_string(number);
  for (std::size_t colon; (colon = format.rfind(':')) != std::string_view::npos;
       format = format.substr(0, colon)) {
    name.append(".").append(format.substr(colon + 1));
  }
  return name.append(".").append(format);
}

// The library's advice suits any caller. This one has a flag for it too.
Diagnostic advisingFlags(Diagnostic diagnostic) {
  const std::size_t advice = diagnostic.message.rfind("layout=dot draws it in layers");
  if (advice != std::string::npos) diagnostic.message.insert(advice, "--layered or ");
  return diagnostic;
}

}  // namespace

std::string messagesOf(const Diagnostics& diagnostics, const Request& request) {
  std::string messages;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!request.quiet || diagnostic.severity == Severity::Error)
      messages += describe(advisingFlags(diagnostic));
  }
  return messages;
}

Rendering renderAll(const Drawing& drawing, const Request& request) {
  Rendering rendering{drawing.ok(), messagesOf(drawing.diagnostics(), request), {}};
  for (std::size_t format = 0; drawing.drawn() && format < request.formats.size(); ++format) {
    Output output = drawing.render(request.formats[format]);
    for (const Diagnostic& diagnostic : output.diagnostics) {
      if (rendering.messages.find(diagnostic.message + '\n') == std::string::npos)
        rendering.messages += messagesOf({diagnostic}, request);
    }
    rendering.ok = rendering.ok && output.ok;
    if (!output.ok && output.bytes.empty()) return {false, std::move(rendering.messages), {}};
    rendering.outputs.push_back(std::move(output.bytes));
  }
  return rendering;
}

std::vector<std::string> pathsOf(const Request& request, const std::string& input, int number) {
  std::vector<std::string> paths;
  if (request.nameOutputs) {
    for (const std::string& format : request.formats) paths.push_back(automaticName(input, number, format));
  } else if (number == 1) {
    paths = request.outputs;
  }
  paths.resize(request.formats.size(), std::string(kStandardStream));
  return paths;
}

// An input that is named twice under -O gives the same bytes twice, which loses nothing.
void claimOutputs(OutputGuard& guard, const Request& request, const std::string& input, int number) {
  const std::vector<std::string> paths = pathsOf(request, input, number);
  const std::string graph = placeOf(input) + '\n' + std::to_string(number) + '\n';
  for (std::size_t format = 0; format < paths.size(); ++format) {
    guard.claim(paths[format],
                request.nameOutputs ? graph + request.formats[format] : std::to_string(format));
  }
}

void writeAll(Rendering& rendering, const std::vector<std::string>& paths) {
  for (std::size_t format = 0; format < rendering.outputs.size(); ++format) {
    try {
      writeOutput(paths[format], rendering.outputs[format]);
    } catch (const Failure& failure) {
      rendering.fail(failure);
    }
  }
  rendering.outputs.clear();
}

}  // namespace sugi::cli
