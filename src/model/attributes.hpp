// The one table of attributes. It drives their lookup, the warnings and docs/attributes.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sugi::model {

// Dense ids, in the byte order of the names.
// clang-format off
enum class Attr : std::uint8_t {
  Damping, K, TbBalance, Url, Background, Accessible, Area, ArrowHead, ArrowSize, ArrowTail, Bb, Beautify,
  BgColor, Center, Charset, Class, Cluster, ClusterDir, ClusterRank, Color, ColorScheme, Comment, Compact,
  Compound, Concentrate, Constraint, Decorate, DefaultDist, Dim, Dimen, Dir, DirEdgeConstraints, Distortion,
  Dock, Dpi, EdgeUrl, EdgeHref, EdgeTarget, EdgeTooltip, Effort, EmbedImages, Epsilon, Esep, FillColor,
  FixedSize, FontColor, FontName, FontNames, FontPath, FontSize, ForceLabels, GradientAngle, Group, HeadUrl,
  HeadLp, HeadClip, HeadHref, HeadLabel, HeadPort, HeadTarget, HeadTooltip, Height, Highlight, Href, Id,
  Image, ImagePath, ImagePos, ImageScale, InputScale, Label, LabelUrl, LabelScheme, LabelAngle, LabelDistance,
  LabelFloat, LabelFontColor, LabelFontName, LabelFontSize, LabelHref, LabelJust, LabelLoc, LabelTarget,
  LabelTooltip, Landscape, Lanes, Layer, LayerListSep, Layers, LayerSelect, LayerSep, Layout, Len, Levels,
  LevelsGap, LHead, LHeight, LineLength, Lp, LTail, LWidth, Margin, MaxIter, MaxWidth, McLimit, MinDist,
  MinLen, Mode, Model, Mosek, NewRank, NodeSep, NoJustify, Normalize, NoTranslate, NsLimit, NsLimit1,
  OneBlock, Ordering, Orientation, OutputOrder, Overlap, OverlapScaling, OverlapShrink, Pack, PackMode, Pad,
  Page, PageDir, PenColor, PenWidth, Peripheries, Pin, Pos, QuadTree, Quantum, Radius, Rank, RankDir, RankSep,
  Ratio, Rects, Regular, ReMinCross, RepulsiveForce, Resolution, Root, Rotate, Rotation, SameHead, SameTail,
  SamplePoints, Scale, SearchSize, Sep, Shape, ShapeFile, ShowBoxes, Sides, Size, Skew, Smoothing, SortV,
  Splines, Start, Style, StyleSheet, TailUrl, TailLp, TailClip, TailHref, TailLabel, TailPort, TailTarget,
  TailTooltip, Target, Theme, Tooltip, TrueColor, Vertices, Viewport, VoroMargin, Weight, Width, Wrap,
  XdotVersion, XLabel, Xlp, Z,
  Unknown,  // the author's own
};
// clang-format on

constexpr std::size_t kAttrCount = static_cast<std::size_t>(Attr::Unknown);

enum class Support : std::uint8_t {
  Honoured,
  Harmless,     // accepted in silence, since the picture is right without it
  Ignored,      // would change the picture, so it warns
  Output,       // the data formats write it; in the input it has no effect
  OtherEngine,  // of neato, fdp and the like; accepted in silence
};

// What an attribute can be set on. The values are the letters of the manual's "used by" column.
enum class Owner : char { Graph = 'G', Cluster = 'C', Subgraph = 'S', Node = 'N', Edge = 'E' };

struct AttrInfo {
  Attr id;
  std::string_view name;
  std::string_view owners;  // a letter for each Owner
  Support support;
  std::string_view reason{};  // a sentence, for Harmless and Ignored

  [[nodiscard]] constexpr bool appliesTo(Owner owner) const {
    return owners.find(static_cast<char>(owner)) != std::string_view::npos;
  }
};

// Names are case-sensitive. Those that the table lacks give Attr::Unknown.
Attr findAttr(std::string_view name);

// The id must not be Attr::Unknown.
const AttrInfo& infoOf(Attr id);

std::span<const AttrInfo> allAttrs();

}  // namespace sugi::model
