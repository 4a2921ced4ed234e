#include "model/attributes.hpp"

#include <array>

namespace sugi::model {
namespace {

using enum Support;

constexpr std::array<AttrInfo, kAttrCount> kAttrTable{{
    {Attr::Damping, "Damping", "G", OtherEngine},
    {Attr::K, "K", "GC", OtherEngine},
    {Attr::TbBalance, "TBbalance", "G", Ignored, "Free nodes go where their edges are shortest."},
    {Attr::Url, "URL", "GCNE", Honoured},
    {Attr::Background, "_background", "G", Ignored, "Drawing commands in xdot syntax are not read."},
    {Attr::Accessible, "accessible", "G", Honoured},
    {Attr::Area, "area", "CN", OtherEngine},
    {Attr::ArrowHead, "arrowhead", "E", Honoured},
    {Attr::ArrowSize, "arrowsize", "E", Honoured},
    {Attr::ArrowTail, "arrowtail", "E", Honoured},
    {Attr::Bb, "bb", "GC", Output},
    {Attr::Beautify, "beautify", "G", OtherEngine},
    {Attr::BgColor, "bgcolor", "GC", Honoured},
    {Attr::Center, "center", "G", Harmless, "The page is always the size of the drawing."},
    {Attr::Charset, "charset", "G", Honoured},
    {Attr::Class, "class", "GCNE", Honoured},
    {Attr::Cluster, "cluster", "CS", Honoured},
    {Attr::ClusterDir, "clusterdir", "G", Honoured},
    {Attr::ClusterRank, "clusterrank", "G", Honoured},
    {Attr::Color, "color", "CNE", Honoured},
    {Attr::ColorScheme, "colorscheme", "GCNE", Honoured},
    {Attr::Comment, "comment", "GNE", Honoured},
    {Attr::Compact, "compact", "G", Honoured},
    {Attr::Compound, "compound", "G", Honoured},
    {Attr::Concentrate, "concentrate", "G", Honoured},
    {Attr::Constraint, "constraint", "E", Honoured},
    {Attr::Decorate, "decorate", "E", Honoured},
    {Attr::DefaultDist, "defaultdist", "G", OtherEngine},
    {Attr::Dim, "dim", "G", OtherEngine},
    {Attr::Dimen, "dimen", "G", OtherEngine},
    {Attr::Dir, "dir", "E", Honoured},
    {Attr::DirEdgeConstraints, "diredgeconstraints", "G", OtherEngine},
    {Attr::Distortion, "distortion", "N", Honoured},
    {Attr::Dock, "dock", "CN", Honoured},
    {Attr::Dpi, "dpi", "G", Honoured},
    {Attr::EdgeUrl, "edgeURL", "E", Honoured},
    {Attr::EdgeHref, "edgehref", "E", Honoured},
    {Attr::EdgeTarget, "edgetarget", "E", Honoured},
    {Attr::EdgeTooltip, "edgetooltip", "E", Honoured},
    {Attr::Effort, "effort", "G", Honoured},
    {Attr::EmbedImages, "embedimages", "G", Honoured},
    {Attr::Epsilon, "epsilon", "G", OtherEngine},
    {Attr::Esep, "esep", "G", OtherEngine},
    {Attr::FillColor, "fillcolor", "CNE", Honoured},
    {Attr::FixedSize, "fixedsize", "N", Honoured},
    {Attr::FontColor, "fontcolor", "GCNE", Honoured},
    {Attr::FontName, "fontname", "GCNE", Honoured},
    {Attr::FontNames, "fontnames", "G", Harmless, "SVG always names fonts by their CSS families."},
    {Attr::FontPath, "fontpath", "G", Honoured},
    {Attr::FontSize, "fontsize", "GCNE", Honoured},
    {Attr::ForceLabels, "forcelabels", "G", Harmless, "Every external label is always drawn."},
    {Attr::GradientAngle, "gradientangle", "GCN", Honoured},
    {Attr::Group, "group", "N", Honoured},
    {Attr::HeadUrl, "headURL", "E", Honoured},
    {Attr::HeadLp, "head_lp", "E", Output},
    {Attr::HeadClip, "headclip", "E", Honoured},
    {Attr::HeadHref, "headhref", "E", Honoured},
    {Attr::HeadLabel, "headlabel", "E", Honoured},
    {Attr::HeadPort, "headport", "E", Honoured},
    {Attr::HeadTarget, "headtarget", "E", Honoured},
    {Attr::HeadTooltip, "headtooltip", "E", Honoured},
    {Attr::Height, "height", "CN", Honoured},
    {Attr::Highlight, "highlight", "G", Honoured},
    {Attr::Href, "href", "GCNE", Honoured},
    {Attr::Id, "id", "GCNE", Honoured},
    {Attr::Image, "image", "N", Honoured},
    {Attr::ImagePath, "imagepath", "G", Honoured},
    {Attr::ImagePos, "imagepos", "N", Honoured},
    {Attr::ImageScale, "imagescale", "N", Honoured},
    {Attr::InputScale, "inputscale", "G", Honoured},
    {Attr::Label, "label", "GCNE", Honoured},
    {Attr::LabelUrl, "labelURL", "E", Honoured},
    {Attr::LabelScheme, "label_scheme", "G", OtherEngine},
    {Attr::LabelAngle, "labelangle", "E", Honoured},
    {Attr::LabelDistance, "labeldistance", "E", Honoured},
    {Attr::LabelFloat, "labelfloat", "E", Honoured},
    {Attr::LabelFontColor, "labelfontcolor", "E", Honoured},
    {Attr::LabelFontName, "labelfontname", "E", Honoured},
    {Attr::LabelFontSize, "labelfontsize", "E", Honoured},
    {Attr::LabelHref, "labelhref", "E", Honoured},
    {Attr::LabelJust, "labeljust", "GC", Honoured},
    {Attr::LabelLoc, "labelloc", "GCN", Honoured},
    {Attr::LabelTarget, "labeltarget", "E", Honoured},
    {Attr::LabelTooltip, "labeltooltip", "E", Honoured},
    {Attr::Landscape, "landscape", "G", Honoured},
    {Attr::Lanes, "lanes", "GC", Honoured},
    {Attr::Layer, "layer", "CNE", Honoured},
    {Attr::LayerListSep, "layerlistsep", "G", Honoured},
    {Attr::Layers, "layers", "G", Honoured},
    {Attr::LayerSelect, "layerselect", "G", Honoured},
    {Attr::LayerSep, "layersep", "G", Honoured},
    {Attr::Layout, "layout", "G", Honoured},
    {Attr::Len, "len", "E", OtherEngine},
    {Attr::Levels, "levels", "G", OtherEngine},
    {Attr::LevelsGap, "levelsgap", "G", OtherEngine},
    {Attr::LHead, "lhead", "E", Honoured},
    {Attr::LHeight, "lheight", "GC", Output},
    {Attr::LineLength, "linelength", "G", Harmless, "It only wraps the lines of DOT output."},
    {Attr::Lp, "lp", "GCE", Output},
    {Attr::LTail, "ltail", "E", Honoured},
    {Attr::LWidth, "lwidth", "GC", Output},
    {Attr::Margin, "margin", "GCN", Honoured},
    {Attr::MaxIter, "maxiter", "G", OtherEngine},
    {Attr::MaxWidth, "maxwidth", "G", Honoured},
    {Attr::McLimit, "mclimit", "G", Harmless, "Use effort to trade time for crossings."},
    {Attr::MinDist, "mindist", "G", OtherEngine},
    {Attr::MinLen, "minlen", "E", Honoured},
    {Attr::Mode, "mode", "G", OtherEngine},
    {Attr::Model, "model", "G", OtherEngine},
    {Attr::Mosek, "mosek", "G", OtherEngine},
    {Attr::NewRank, "newrank", "G", Honoured},
    {Attr::NodeSep, "nodesep", "G", Honoured},
    {Attr::NoJustify, "nojustify", "GCNE", Honoured},
    {Attr::Normalize, "normalize", "G", OtherEngine},
    {Attr::NoTranslate, "notranslate", "G", OtherEngine},
    {Attr::NsLimit, "nslimit", "G", Harmless, "Use effort to trade time for crossings."},
    {Attr::NsLimit1, "nslimit1", "G", Harmless, "Ranking bounds its own work."},
    {Attr::OneBlock, "oneblock", "G", OtherEngine},
    {Attr::Ordering, "ordering", "GCSN", Honoured},
    {Attr::Orientation, "orientation", "GN", Honoured},
    {Attr::OutputOrder, "outputorder", "G", Honoured},
    {Attr::Overlap, "overlap", "G", OtherEngine},
    {Attr::OverlapScaling, "overlap_scaling", "G", OtherEngine},
    {Attr::OverlapShrink, "overlap_shrink", "G", OtherEngine},
    {Attr::Pack, "pack", "G", Honoured},
    {Attr::PackMode, "packmode", "G", Honoured},
    {Attr::Pad, "pad", "G", Honoured},
    {Attr::Page, "page", "G", Ignored, "The drawing is never split over several pages."},
    {Attr::PageDir, "pagedir", "G", Harmless, "There is only one page."},
    {Attr::PenColor, "pencolor", "C", Honoured},
    {Attr::PenWidth, "penwidth", "CNE", Honoured},
    {Attr::Peripheries, "peripheries", "CN", Honoured},
    {Attr::Pin, "pin", "N", Honoured},
    {Attr::Pos, "pos", "NE", Honoured},
    {Attr::QuadTree, "quadtree", "G", OtherEngine},
    {Attr::Quantum, "quantum", "G", Honoured},
    {Attr::Radius, "radius", "E", Honoured},
    {Attr::Rank, "rank", "GCS", Honoured},
    {Attr::RankDir, "rankdir", "GC", Honoured},
    {Attr::RankSep, "ranksep", "G", Honoured},
    {Attr::Ratio, "ratio", "G", Honoured},
    {Attr::Rects, "rects", "N", Output},
    {Attr::Regular, "regular", "N", Honoured},
    {Attr::ReMinCross, "remincross", "G", Harmless, "Crossings are always reduced across clusters."},
    {Attr::RepulsiveForce, "repulsiveforce", "G", OtherEngine},
    {Attr::Resolution, "resolution", "G", Honoured},
    {Attr::Root, "root", "GN", OtherEngine},
    {Attr::Rotate, "rotate", "G", Honoured},
    {Attr::Rotation, "rotation", "G", OtherEngine},
    {Attr::SameHead, "samehead", "E", Honoured},
    {Attr::SameTail, "sametail", "E", Honoured},
    {Attr::SamplePoints, "samplepoints", "N", Honoured},
    {Attr::Scale, "scale", "G", OtherEngine},
    {Attr::SearchSize, "searchsize", "G", Harmless, "Ranking bounds its own work."},
    {Attr::Sep, "sep", "G", OtherEngine},
    {Attr::Shape, "shape", "N", Honoured},
    {Attr::ShapeFile, "shapefile", "N", Honoured},
    {Attr::ShowBoxes, "showboxes", "GNE", Harmless, "It is a debugging aid of dot's router."},
    {Attr::Sides, "sides", "N", Honoured},
    {Attr::Size, "size", "G", Honoured},
    {Attr::Skew, "skew", "N", Honoured},
    {Attr::Smoothing, "smoothing", "G", OtherEngine},
    {Attr::SortV, "sortv", "GCN", Ignored, "Packed parts keep the order of the input."},
    {Attr::Splines, "splines", "G", Honoured},
    {Attr::Start, "start", "G", OtherEngine},
    {Attr::Style, "style", "GCNE", Honoured},
    {Attr::StyleSheet, "stylesheet", "G", Honoured},
    {Attr::TailUrl, "tailURL", "E", Honoured},
    {Attr::TailLp, "tail_lp", "E", Output},
    {Attr::TailClip, "tailclip", "E", Honoured},
    {Attr::TailHref, "tailhref", "E", Honoured},
    {Attr::TailLabel, "taillabel", "E", Honoured},
    {Attr::TailPort, "tailport", "E", Honoured},
    {Attr::TailTarget, "tailtarget", "E", Honoured},
    {Attr::TailTooltip, "tailtooltip", "E", Honoured},
    {Attr::Target, "target", "GCNE", Honoured},
    {Attr::Theme, "theme", "G", Honoured},
    {Attr::Tooltip, "tooltip", "GCNE", Honoured},
    {Attr::TrueColor, "truecolor", "G", Harmless, "PNG uses a palette only where it looks the same."},
    {Attr::Vertices, "vertices", "N", Honoured},
    {Attr::Viewport, "viewport", "G", Ignored, "The whole drawing is always shown."},
    {Attr::VoroMargin, "voro_margin", "G", OtherEngine},
    {Attr::Weight, "weight", "E", Honoured},
    {Attr::Width, "width", "CN", Honoured},
    {Attr::Wrap, "wrap", "GCNE", Honoured},
    {Attr::XdotVersion, "xdotversion", "G", Honoured},
    {Attr::XLabel, "xlabel", "NE", Honoured},
    {Attr::Xlp, "xlp", "NE", Output},
    {Attr::Z, "z", "N", Harmless, "Only VRML, which sugi does not write, has a third dimension."},
}};

constexpr bool rowsMatchIds() {
  for (std::size_t row = 0; row < kAttrCount; ++row) {
    if (kAttrTable[row].id != static_cast<Attr>(row)) return false;
    if (row > 0 && kAttrTable[row - 1].name >= kAttrTable[row].name) return false;
  }
  return true;
}
static_assert(rowsMatchIds(), "the table and the enum must both be in the order of the names");

constexpr std::size_t kAttrSlotCount = 1024;  // sparse, so that a lookup seldom probes twice

// Reads three letters whatever the length. The name must not be empty.
constexpr std::size_t firstAttrSlot(std::string_view name) {
  const auto letter = [name](std::size_t at) { return std::size_t{static_cast<unsigned char>(name[at])}; };
  return (letter(0) * 131 + letter(name.size() / 2) * 37 + letter(name.size() - 1) * 11 + name.size() * 59) %
         kAttrSlotCount;
}

constexpr std::array<Attr, kAttrSlotCount> kAttrSlots = [] {
  std::array<Attr, kAttrSlotCount> slots{};
  for (Attr& slot : slots) slot = Attr::Unknown;
  for (const AttrInfo& info : kAttrTable) {
    std::size_t slot = firstAttrSlot(info.name);
    while (slots[slot] != Attr::Unknown) slot = (slot + 1) % kAttrSlotCount;
    slots[slot] = info.id;
  }
  return slots;
}();

}  // namespace

Attr findAttr(std::string_view name) {
  if (name.empty()) return Attr::Unknown;
  for (std::size_t slot = firstAttrSlot(name);; slot = (slot + 1) % kAttrSlotCount) {
    const Attr id = kAttrSlots[slot];
    if (id == Attr::Unknown || infoOf(id).name == name) return id;
  }
}

const AttrInfo& infoOf(Attr id) { return kAttrTable[static_cast<std::size_t>(id)]; }

std::span<const AttrInfo> allAttrs() { return kAttrTable; }

}  // namespace sugi::model
