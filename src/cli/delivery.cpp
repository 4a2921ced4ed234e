#include "cli/delivery.hpp"

#include <cerrno>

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

void report(const Output& output, const Request& request, Rendering& rendering) {
  for (const Diagnostic& diagnostic : output.diagnostics) {
    if (rendering.messages.find(diagnostic.message + '\n') == std::string::npos)
      rendering.messages += messagesOf({diagnostic}, request);
  }
  rendering.ok = rendering.ok && output.ok;
}

// A writer refuses a graph before its first part, so only memory can run out here.
Contents renderedInParts(Rendering& rendering, const Request& request, std::string_view format) {
  return [&rendering, &request, format](const auto& put) {
    int fault = 0;
    const Output rest = rendering.drawing->render(
        format, [&] { return fault != 0; },
        [&](std::string_view part) { fault = fault != 0 ? fault : put(part); });
    if (fault != 0) return fault;
    report(rest, request, rendering);
    return rest.ok || !rest.bytes.empty() ? put(rest.bytes) : ENOMEM;
  };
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

Rendering renderAll(const Drawing& drawing, const Request& request, bool keepsLongOnes) {
  Rendering rendering{drawing.ok(), messagesOf(drawing.diagnostics(), request), {}};
  for (std::size_t format = 0; drawing.drawn() && format < request.formats.size(); ++format) {
    bool isLong = false;
    Output output = keepsLongOnes ? drawing.render(request.formats[format])
                                  : drawing.render(
                                        request.formats[format], [&] { return isLong; },
                                        [&](std::string_view) { isLong = true; });
    if (isLong) {
      rendering.drawing = drawing;
      rendering.outputs.emplace_back();
      continue;
    }
    report(output, request, rendering);
    if (!output.ok && output.bytes.empty()) return {false, std::move(rendering.messages), {}};
    rendering.outputs.emplace_back(std::move(output.bytes));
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

void writeAll(Rendering& rendering, const Request& request, const std::vector<std::string>& paths) {
  for (std::size_t format = 0; format < rendering.outputs.size(); ++format) {
    try {
      if (const std::optional<std::string>& bytes = rendering.outputs[format]) {
        writeOutput(paths[format], *bytes);
      } else {
        writeOutput(paths[format], renderedInParts(rendering, request, request.formats[format]));
      }
    } catch (const Failure& failure) {
      rendering.fail(failure);
    }
  }
  rendering.outputs.clear();
  rendering.drawing.reset();
}

}  // namespace sugi::cli
