#include "cli/delivery.hpp"

#include "cli/failure.hpp"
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

template <class PathOf>
void writeEach(Rendering& rendering, PathOf pathOf) {
  for (std::size_t format = 0; format < rendering.outputs.size(); ++format) {
    try {
      writeOutput(pathOf(format), rendering.outputs[format]);
    } catch (const Failure& failure) {
      rendering.ok = false;
      rendering.messages += "Error: " + failure.message + '\n';
    }
  }
  rendering.outputs.clear();
}

}  // namespace

std::string messagesOf(const Diagnostics& diagnostics, const Request& request) {
  std::string messages;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!request.quiet || diagnostic.severity == Severity::Error) messages += describe(diagnostic);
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
    if (output.bytes.empty()) return {false, std::move(rendering.messages), {}};
    rendering.outputs.push_back(std::move(output.bytes));
  }
  return rendering;
}

void writeBeside(Rendering& rendering, const Request& request, const std::string& input, int number) {
  writeEach(rendering,
            [&](std::size_t format) { return automaticName(input, number, request.formats[format]); });
}

void writeInTurn(Rendering& rendering, const Request& request, bool first) {
  writeEach(rendering, [&](std::size_t format) {
    return first && format < request.outputs.size() ? request.outputs[format] : std::string(kStandardStream);
  });
}

int deliver(const Drawing& drawing, const Request& request, const std::string& input) {
  Rendering rendering = renderAll(drawing, request);
  if (request.nameOutputs) {
    writeBeside(rendering, request, input, 1);
  } else {
    writeInTurn(rendering, request, true);
  }
  printMessage(rendering.messages);
  return rendering.ok ? kSucceeded : kFailed;
}

}  // namespace sugi::cli
