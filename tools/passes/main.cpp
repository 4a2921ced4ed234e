// Stops the layout of a graph after one pass, and writes an SVG of its state.
#include <iostream>
#include <iterator>

#include "layout/arrange.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "state_svg.hpp"

namespace {

using namespace sugi;

constexpr const char* kUsage = R"(usage: sugi-passes [PASS] <graph.dot >state.svg
Without PASS, it lists the passes as they run. PASS is a name from that list, or a number: under maxwidth and pack,
a pass runs several times.
)";

// Answers whether the pass was met.
bool showPass(const std::string& dot, std::string_view wanted) {
  parse::DotReader reader(dot, "<stdin>");
  Reporter reporter(reader.source().get());
  const model::Graph graph = reader.next({}, reporter).value();
  const text::FontSet fonts;
  const measure::MeasuredGraph measured = measure::measure(graph, {fonts, reporter});
  std::vector<std::string_view> names;
  names.reserve(graph.nodes.size());
  for (const model::Node& node : graph.nodes) names.push_back(node.name);

  int count = 0;
  const auto observe = [&](layout::Pass pass, const layout::State& state) {
    const std::string_view name = tools::kPassNames[static_cast<int>(pass)];
    const std::string number = std::to_string(++count);
    if (wanted.empty()) std::cout << number << ' ' << name << '\n';
    if (wanted != name && wanted != number) return;
    if (state.problem->nodes.size() != names.size()) names.clear();  // a component has numbers of its own
    std::cout << tools::stateSvg(pass, state, names);
    throw Cancelled();
  };
  try {
    layout::arrange(measured.problem, {{}, {}, observe});
  } catch (const Cancelled&) {
    return true;
  }
  return wanted.empty();
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view wanted = argc == 2 ? argv[1] : "";
  if (argc <= 2 && !wanted.starts_with('-') &&
      showPass({std::istreambuf_iterator<char>(std::cin), {}}, wanted))
    return 0;
  std::cerr << kUsage;
  return 2;
} catch (const std::exception& fault) {
  std::cerr << "sugi-passes: " << fault.what() << '\n';
  return 1;
}
