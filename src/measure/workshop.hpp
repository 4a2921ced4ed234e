// What all the steps of measuring share: the diagram being built, its tables, and the limits on its growth.
#pragma once

#include "measure/measure.hpp"
#include "measure/style.hpp"
#include "measure/text_cache.hpp"
#include "parse/label/html.hpp"
#include "parse/label/record.hpp"

namespace sugi::measure {

constexpr double kPointsPerInch = 72;

// A font as it is asked for.
struct Typeface {
  std::string_view name = "Times-Roman";
  double size = 14;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool overline = false;
  bool strikethrough = false;
};

// A field or cell that edges can name.
struct Port {
  int node = 0;
  int name = 0;  // indexes MeasuredGraph::portNames
  Box box;
};

// A field of the record being measured.
struct RecordSlot {
  Label label;
  Size needed;
  Box box;
  bool stacked = false;  // its children lie above one another
};

class Workshop {
 public:
  // These inks are always there.
  static constexpr Range kBlack{0, 1};
  static constexpr Range kWhite{1, 1};
  static constexpr Range kLightGrey{2, 1};

  Workshop(const model::Graph& stated, const Context& given);

  void warn(std::string message, Offset at) { context.reporter.warn(std::move(message), at); }

  // Each distinct text is parsed once. Empty if the text is, or names no known colour.
  Range inks(std::string_view text, std::string_view scheme, Offset at);

  // An index of MeasuredGraph::fonts.
  int font(const Typeface& typeface);

  // An index of MeasuredGraph::pictures; kNone, with a warning if the image is missing, or an error if it is
  // of no use.
  int picture(std::string_view name, Offset at);

  // "node", 12 gives "node12".
  std::string_view numbered(std::string_view stem, int number);
  std::string_view joined(std::string_view first, std::string_view second);

  // Defaults and escapes let a small input ask for a lot, so all that is read or drawn is counted.
  // Beyond the limits these throw a Refusal.
  void spendBytes(std::size_t bytes);
  void spendMarks(std::int64_t marks);

  // Spends what reading an object's values may take. Steps do this for all their objects before they measure
  // the first, so that a refusal comes at once.
  void spendOn(model::Settings settings, Offset where);

  // Whether a cluster is `inner` or lies round it. `inner` may be kNone.
  [[nodiscard]] bool holds(int cluster, int inner) const {
    if (inner == kNone) return false;
    const int offset = clusterSpans[inner].first - clusterSpans[cluster].first;
    return offset >= 0 && offset < clusterSpans[cluster].count;
  }

  void add(const Piece& piece) {
    spendMarks(1);
    diagram.pieces.push_back(piece);
  }

  const model::Graph& graph;
  const Context& context;
  MeasuredGraph diagram;
  std::string_view imagePath;
  std::string_view idPrefix;        // from the graph's own id
  std::vector<Port> ports;          // sorted by node, then by name in any case
  std::vector<Range> clusterSpans;  // of each cluster and those within it, when numbered depth first
  double quantum = 0;               // in points
  bool compound = false;
  Offset at = kNowhere;  // of the object in hand
  int cellLinks = 0;     // numbers the ids of links in tables

  TextCache<Style> styles;

  // Kept only so that their storage is reused.
  parse::Html html;
  parse::Record record;
  std::vector<RecordSlot> recordSlots;

 private:
  Range addInks(std::string_view text, std::string_view scheme, Offset where);
  int addFont(const Typeface& typeface);
  std::optional<std::string> readImage(std::string_view name);
  int addPicture(std::string_view name, Offset where);

  model::NameTable scopes_;  // numbers colour schemes and font sizes
  TextCache<Range> inks_;
  TextCache<text::Font> faces_;
  TextCache<int> fonts_;
  TextCache<int> pictures_;
  model::NameTable pictureFiles_;       // the first picture with these bytes
  std::vector<std::size_t> listBytes_;  // by list of settings
  std::int64_t bytesReadInVain_ = 0;
  std::int64_t bytes_ = 0;
  std::int64_t marks_ = 0;
};

}  // namespace sugi::measure
