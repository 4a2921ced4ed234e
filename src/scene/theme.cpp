// Luminance is mirrored so that the contrast between any two colours stays about what the author made it.
// Text is then made lighter or darker where it needs more, against whatever lies behind it.
#include "scene/theme.hpp"

#include <array>

#include "base/bounds.hpp"
#include "scene/builder.hpp"
#include "scene/shading.hpp"

namespace sugi::scene {
namespace {

// What white becomes, and what a transparent picture is taken to lie on.
constexpr Colour kDarkPaper{28, 28, 28};

constexpr double kBrightest = 0.8;        // luminance of what black becomes
constexpr double kDarkAlready = 0.1;      // a background below this luminance needs no mirroring
constexpr double kBrightestBlend = 0.14;  // white is legible on all colours of a gradient
constexpr double kLegible = 4.7;          // WCAG asks for 4.5; the rest allows for rounding
constexpr double kRounding = 1e-9;

// A vivid colour stands out on white however light it is. On black it needs luminance: this much at full
// chroma.
constexpr double kVividLine = 0.45;
constexpr double kVividArea = 0.12;

enum class Use : std::uint8_t { Line, Area };

double chromaOf(Colour colour) {
  return (std::max({colour.red, colour.green, colour.blue}) -
          std::min({colour.red, colour.green, colour.blue})) /
         255.0;
}

// The darkest and lightest colour that lie at some place.
struct Backdrop {
  Colour darkest = kDarkPaper;
  Colour lightest = kDarkPaper;

  void include(Colour colour) {
    if (luminanceOf(colour) < luminanceOf(darkest)) darkest = colour;
    if (luminanceOf(colour) > luminanceOf(lightest)) lightest = colour;
  }
};

// A filled part of the object being drawn.
struct Patch {
  Box box;
  Backdrop backdrop;
};

Colour legible(Colour text, const Backdrop& backdrop) {
  if (text.alpha == 0) return text;
  const auto contrast = [](Colour over, Colour under) {
    return contrastOf(luminanceOf(blended(over, under)), luminanceOf(under));
  };
  const auto worst = [&](Colour colour) {
    return std::min(contrast(colour, backdrop.darkest), contrast(colour, backdrop.lightest));
  };
  if (worst(text) >= kLegible) return text;

  text.alpha = 255;
  const Colour lighter = withLuminance(text, (luminanceOf(backdrop.lightest) + kFlare) * kLegible - kFlare);
  const Colour darker = withLuminance(text, (luminanceOf(backdrop.darkest) + kFlare) / kLegible - kFlare);
  return worst(lighter) >= std::min(worst(darker), kLegible - 0.1) ? lighter : darker;
}

Box boundsOf(const Scene& scene, const Mark& mark) {
  const std::span<const Point> points = scene.pointsOf(mark.points);
  if (mark.kind == MarkKind::Ellipse) return boxAround(points[0], {2 * points[1].x, 2 * points[1].y});
  return spanned(points);
}

class DarkTheme {
 public:
  DarkTheme(Scene& scene, Cancellation& cancellation)
      : scene_(scene),
        cancellation_(cancellation),
        light_(std::move(scene.paints)),
        twins_(light_.size(), {kNone, kNone}),
        clusters_(scene.clusters.size()),
        children_(scene.clusters.size() + 1) {
    scene.paints.clear();
    const int background = scene.page.background;
    mirrors_ = background == kNone ||
               luminanceOf(blended(light_[background].colour, {255, 255, 255})) >= kDarkAlready;
  }

  void apply() {
    for (const Group& group : scene_.groups) recolour(group);
  }

 private:
  [[nodiscard]] Colour mirrored(Colour colour, Use use) const {
    if (!mirrors_ || colour.alpha == 0) return colour;
    const double paper = luminanceOf(kDarkPaper);
    const double light = luminanceOf(colour);
    const double opposite = (1 + kFlare) * (paper + kFlare) / (light + kFlare) - kFlare;
    const double vivid = paper + chromaOf(colour) * (use == Use::Line ? kVividLine : kVividArea);
    return withLuminance(colour, std::clamp(opposite, std::min(vivid, light), kBrightest) - kRounding);
  }

  int paired(const Paint& light, Colour dark) {
    if (scene_.svg.theme == Theme::Auto) return paints_.find({light.colour, dark, light.name}, scene_.paints);
    return paints_.find({dark, dark, dark.alpha == 0 ? light.name : std::string_view()}, scene_.paints);
  }

  // For one of several colours that share an area.
  int subdued(int paint) {
    const Colour dark = mirrored(light_[paint].colour, Use::Area);
    return paired(light_[paint],
                  luminanceOf(dark) > kBrightestBlend ? withLuminance(dark, kBrightestBlend) : dark);
  }

  int twin(int paint, Use use) {
    if (paint == kNone) return kNone;
    int& known = twins_[paint][static_cast<int>(use)];
    if (known != kNone) return known;
    const Paint& light = light_[paint];
    if (light.gradient == kNone) return known = paired(light, mirrored(light.colour, use));

    Gradient& gradient = scene_.gradients[light.gradient];
    gradient.from = subdued(gradient.from);
    gradient.to = subdued(gradient.to);
    const Paint first = scene_.paints[gradient.from];
    scene_.paints.push_back({first.colour, first.dark, {}, light.gradient});
    return known = sizeOf(scene_.paints) - 1;
  }

  // Takes a paint that is mapped already.
  [[nodiscard]] Backdrop covered(const Backdrop& under, int fill) const {
    const Paint& paint = scene_.paints[fill];
    const Colour other =
        paint.gradient != kNone ? scene_.paints[scene_.gradients[paint.gradient].to].dark : paint.dark;
    const Colour first = blended(paint.dark, under.darkest);
    Backdrop result{first, first};
    for (const Colour colour :
         {blended(paint.dark, under.lightest), blended(other, under.darkest), blended(other, under.lightest)})
      result.include(colour);
    return result;
  }

  // That of the innermost cluster at the point, or of the page.
  [[nodiscard]] Backdrop groundAt(Point point) const {
    if (contains(home_.box, point)) return home_.backdrop;
    int inner = kNone;
    while (anyClusterFilled_) {
      const std::vector<int>& children = children_[inner + 1];
      cancellation_.count(std::ssize(children));
      const auto found = std::find_if(children.begin(), children.end(),
                                      [&](int child) { return contains(scene_.clusters[child].box, point); });
      if (found == children.end()) break;
      inner = *found;
    }
    return groundOf(inner);
  }

  [[nodiscard]] Backdrop groundOf(int cluster) const { return cluster == kNone ? page_ : clusters_[cluster]; }

  // A node or cluster knows what it lies on, which saves the search.
  [[nodiscard]] Patch homeOf(const Group& group) const {
    if (group.kind == GroupKind::Node)
      return {scene_.nodes[group.object].box, groundOf(scene_.nodes[group.object].cluster)};
    if (group.kind != GroupKind::Cluster) return {kNoBox, {}};
    return {scene_.clusters[group.object].box, groundOf(scene_.clusters[group.object].parent)};
  }

  // Cells are drawn in turn, so a patch that is left is finished.
  Backdrop backdropAt(Point point) {
    while (!cells_.empty() && !contains(cells_.back().box, point)) cells_.pop_back();
    if (!cells_.empty()) return cells_.back().backdrop;
    return body_ && contains(body_->box, point) ? body_->backdrop : groundAt(point);
  }

  void recolourText(Mark& mark) {
    const TextRun& run = scene_.texts[mark.item];
    const Point middle{run.left() + run.width / 2, run.at.y - scene_.fonts[run.font].size / 3};
    const Paint& light = light_[mark.fill];
    mark.fill = paired(light, legible(scene_.paints[twin(mark.fill, Use::Line)].dark, backdropAt(middle)));
  }

  // Stripes and wedges together make one body.
  void addToBody(const Box& box, int fill) {
    const Backdrop backdrop = covered(groundAt(centre(box)), fill);
    if (!body_) body_ = Patch{box, backdrop};
    body_->box = united(body_->box, box);
    body_->backdrop.include(backdrop.darkest);
    body_->backdrop.include(backdrop.lightest);
  }

  void recolourShape(Mark& mark, GroupKind owner, bool shared) {
    mark.stroke = twin(mark.stroke, Use::Line);
    if (mark.fill == kNone) return;
    const bool inLabel =
        mark.part == Part::Label || mark.part == Part::HeadLabel || mark.part == Part::TailLabel;
    const Use use = owner == GroupKind::Edge && !inLabel ? Use::Line : Use::Area;
    mark.fill = shared && mark.part == Part::Body ? subdued(mark.fill) : twin(mark.fill, use);
    if (mark.part == Part::Background) {
      scene_.page.background = mark.fill;
      page_ = covered(page_, mark.fill);
    } else if (mark.part == Part::Body && owner != GroupKind::Edge) {
      addToBody(boundsOf(scene_, mark), mark.fill);
    } else if (inLabel) {
      const Box box = boundsOf(scene_, mark);
      const Backdrop backdrop = covered(backdropAt(centre(box)), mark.fill);
      cells_.push_back({box, backdrop});
    }
  }

  void recolour(const Group& group) {
    home_ = homeOf(group);
    body_.reset();
    cells_.clear();
    const std::span<Mark> marks = std::span(scene_.marks).subspan(group.marks.first, group.marks.count);
    const bool shared = std::count_if(marks.begin(), marks.end(), [](const Mark& mark) {
                          return mark.part == Part::Body && mark.fill != kNone;
                        }) > 1;
    for (Mark& mark : marks) {
      cancellation_.count(1 + mark.points.count);
      mark.kind == MarkKind::Text ? recolourText(mark) : recolourShape(mark, group.kind, shared);
    }
    if (group.kind != GroupKind::Cluster) return;

    const int parent = scene_.clusters[group.object].parent;
    clusters_[group.object] = body_ ? body_->backdrop : home_.backdrop;
    children_[parent + 1].push_back(group.object);
    anyClusterFilled_ |= body_.has_value();
  }

  Scene& scene_;
  Cancellation& cancellation_;
  std::vector<Paint> light_;               // the paints as the author gave them
  std::vector<std::array<int, 2>> twins_;  // for each of those and each use, its place among the new paints
  PaintTable paints_;
  bool mirrors_ = true;

  Backdrop page_;
  std::vector<Backdrop> clusters_;
  std::vector<std::vector<int>> children_;  // of the page, then of each cluster; only those drawn so far
  bool anyClusterFilled_ = false;
  Patch home_;  // these three of the group in hand
  std::optional<Patch> body_;
  std::vector<Patch> cells_;
};

}  // namespace

void applyDarkTheme(Scene& scene, Cancellation& cancellation) { DarkTheme(scene, cancellation).apply(); }

}  // namespace sugi::scene
