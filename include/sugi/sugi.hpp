/// @file
/// Drawing graphs: from DOT text or a Graph to the bytes of a picture.
///
///     sugi::Output svg = sugi::convert("digraph { a -> b }", "svg");
///
/// Faults are reported as diagnostics, never thrown. The library has no global state, so any number of
/// threads may draw at once, and may share a const Graph, Options or Drawing.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/diagnostic.hpp"
#include "sugi/drawn.hpp"
#include "sugi/geometry.hpp"
#include "sugi/graph.hpp"
#include "sugi/options.hpp"

/// Layered graph layout and drawing.
namespace sugi {

/// A rendered graph, or the reason why there is none. Some errors, such as a damaged image, leave a picture
/// that lacks something: it has bytes, but is not ok.
struct Output {
  bool ok = false;            ///< False if there is an error among the diagnostics.
  std::string bytes{};        ///< Empty if nothing could be drawn.
  Diagnostics diagnostics{};  ///< Warnings may be present even if ok.
};

/// A graph that has been laid out, ready to be rendered in any number of formats. It depends on nothing that
/// it was made from. Copies are cheap.
class SUGI_API Drawing {
 public:
  /// False if there is an error among the diagnostics.
  [[nodiscard]] bool ok() const;

  /// Whether there is a picture to render. If it is not ok() too, the picture lacks something.
  [[nodiscard]] bool drawn() const;

  /// What reading and laying out the graph gave rise to.
  [[nodiscard]] const Diagnostics& diagnostics() const;

  /// Renders in one of formats(). The diagnostics are those of this step, after the errors of a picture that
  /// lacks something.
  [[nodiscard]] Output render(std::string_view format) const;

  /// The same, but asks `cancelled` often. Answering true ends the rendering with an error.
  [[nodiscard]] Output render(std::string_view format, const std::function<bool()>& cancelled) const;

  /// The same, for output that is too long to keep. `take` gets SVG, DOT and JSON in parts of several
  /// megabytes as they are finished, and Output::bytes holds the rest. A short output, or one in another
  /// format, is all in Output::bytes. After an error the parts are worthless. `cancelled` may be empty.
  [[nodiscard]] Output render(std::string_view format, const std::function<bool()>& cancelled,
                              const std::function<void(std::string_view)>& take) const;

  /// Where each node, edge and cluster is. Empty if nothing was drawn, or layout was skipped. It is worked
  /// out anew for each call, which throws std::bad_alloc if memory runs out.
  [[nodiscard]] Geometry geometry() const;

  /// @cond
  struct Contents;
  explicit Drawing(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}
  /// @endcond

 private:
  std::shared_ptr<const Contents> contents_;
};

/// Lays out and renders the first graph of a DOT text, as draw() and Drawing::render() do.
SUGI_API Output convert(std::string_view dot, std::string_view format, const Options& options = {});

/// Lays out and renders a graph that was built in code.
SUGI_API Output convert(const Graph& graph, std::string_view format, const Options& options = {});

/// Lays out the first graph of a DOT text. It is an error if there is none. The rest of the text is read
/// too: another graph gives a warning, and a syntax error gives a picture that is not ok.
SUGI_API Drawing draw(std::string_view dot, const Options& options = {});

/// Lays out a graph that was built in code.
SUGI_API Drawing draw(const Graph& graph, const Options& options = {});

/// Lays out each graph of a DOT text in turn, until `take` returns false. A text without graphs gives no
/// call. A syntax error gives one last drawing that is not ok. An exception from `take` passes through.
SUGI_API void drawEach(std::string_view dot, const Options& options,
                       const std::function<bool(const Drawing& drawing)>& take);

/// The names of the formats that this build writes, in alphabetical order.
SUGI_API std::vector<std::string_view> formats();

/// Nothing if the format can be written, else an error that lists those that can.
/// A renderer suffix, as in `png:cairo`, is accepted everywhere. It changes nothing, except that
/// `svg:cairo` embeds the images. An empty one, as in `png:`, gives an error that lists renderers, as in dot.
SUGI_API std::optional<Diagnostic> checkFormat(std::string_view format);

/// The library's version, such as "1.2.3".
SUGI_API std::string_view version();

}  // namespace sugi
