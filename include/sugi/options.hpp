/// @file
/// How a graph is drawn, and how the library reaches the world outside.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/diagnostic.hpp"
#include "sugi/fonts.hpp"
#include "sugi/graph.hpp"
#include "sugi/limits.hpp"

namespace sugi {

/// One line of text in one font, to be measured.
struct TextRun {
  std::string_view text;  ///< UTF-8.
  std::string_view font;  ///< The `fontname`, as written.
  double size = 0;        ///< In points.
  bool bold = false;
  bool italic = false;
  std::string_view family{};  ///< The `font-family` that SVG will name, such as "Courier,monospace".
};

/// Everything may be left as it is. Callbacks run on the calling thread, and only during draw() or convert().
/// An exception from one becomes an error. Later versions add fields, so set them by name.
struct Options {
  /// Names the input in diagnostics.
  std::string fileName{};

  Attributes graphAttributes{};  ///< As if the graph began with `graph [...]`.
  Attributes nodeAttributes{};   ///< As if the graph began with `node [...]`.
  Attributes edgeAttributes{};   ///< As if the graph began with `edge [...]`.

  /// The three lists above also override the graph's top-level statements, as dot's -G, -N and -E do.
  bool overrideAttributes = false;

  /// An earlier drawing in the format `json` or `dot`, which this one should resemble.
  std::string like{};

  /// Drops links that would run a script, such as `javascript:`. The formats `canon`, `dot` and `gv` keep
  /// the author's text. Turn it off only for graphs that you trust.
  bool dropScriptUrls = true;

  /// In the data formats y grows downwards, as with dot's -y.
  bool invertY = false;

  /// Only reads the graph. That is enough for the formats `canon` and `dot_json`, and for no other.
  bool skipLayout = false;

  Limits limits{};  ///< What the input may ask for.
  Fonts fonts{};    ///< Fonts beside the built-in ones.

  /// Supplies further fonts, given the graph's `fontpath`, which may be empty. It is not asked for a graph
  /// that has no `fontpath`, names only the standard fonts (Helvetica, Times, Courier) and lacks no
  /// character.
  std::function<Fonts(std::string_view fontPath)> findFonts{};

  /// The width of a text in points, or nothing to let sugi measure it.
  std::function<std::optional<double>(const TextRun& run)> measureText{};

  /// The bytes of an image that the graph names, or nothing. Without this callback no file is ever read.
  std::function<std::optional<std::string>(std::string_view path)> readFile{};

  /// Asked often during layout, and while convert() renders. Answering true ends the work with an error.
  std::function<bool()> cancelled{};

  /// Told the name of each phase as it ends, so that the caller can time them.
  std::function<void(std::string_view phase)> phaseDone{};

  /// How many threads may work on one large graph, in drawing and in rendering. The bytes stay the same.
  int threads = 1;

  /// The formats in which the drawing will be rendered, if they are known; convert() knows its own. Layout is
  /// skipped if none needs it, and an image that none can show is left out before it sizes its node.
  std::vector<std::string> formats{};

  /// Names `like` in diagnostics. With it, a fault there has that file's line and column.
  std::string likeName{};

  /// Where PNG, PDF and the other pictures get the characters that neither the built-in fonts nor `fonts`
  /// have. They change no size. They are not asked for a graph without such characters, nor if `formats` has
  /// no picture.
  InstalledFonts installedFonts{};

  /// Also measures and draws with the installed family that a `fontname` names. Sizes then depend on the
  /// machine.
  bool useInstalledFamilies = false;

  /// As dot's -K: `dot` lays out; `neato` and `fdp` draw a graph whose nodes are all pinned. The graph's
  /// `layout` overrides these three. `nop` keeps every node at its `pos`, as `neato -n` does, and `nop2` also
  /// edges, labels and clusters.
  std::string engine = "dot";
};

}  // namespace sugi
