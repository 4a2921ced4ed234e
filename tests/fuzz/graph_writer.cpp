#include "fuzz/graph_writer.hpp"

#include <span>

namespace sugi::testing {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view kGraphSettings[] = {
    "rankdir=LR",     "rankdir=RL",     "rankdir=BT",     "splines=ortho",         "splines=polyline",
    "splines=line",   "splines=curved", "splines=none",   "compound=true",         "concentrate=true",
    "nodesep=0.1",    "nodesep=1",      "ranksep=0.2",    "ranksep=\"1 equally\"", "ordering=out",
    "ordering=in",    "pack=true",      "packmode=array", "maxwidth=200",          "effort=0",
    "ratio=2",        "label=Title",    "theme=auto",     "highlight=true",        "compact=true",
    "accessible=true"};

constexpr std::string_view kSubgraphSettings[] = {"rank=same",
                                                  "rank=min",
                                                  "rank=max",
                                                  "rank=source",
                                                  "rank=sink",
                                                  "label=Part",
                                                  "label=\"A rather long\\ntitle\"",
                                                  "labelloc=b",
                                                  "labeljust=l",
                                                  "labeljust=r",
                                                  "margin=2",
                                                  "margin=30",
                                                  "style=rounded"};

constexpr std::string_view kNodeSettings[] = {
    "shape=box",
    "shape=diamond",
    "shape=point",
    "shape=circle",
    "shape=triangle",
    "shape=cylinder",
    "shape=hexagon, peripheries=2",
    "shape=record, label=\"<p>p|{<q>q|r}\"",
    "shape=plain, label=<<table><tr><td port=\"p\">p</td><td port=\"q\">q</td></tr></table>>",
    "width=3",
    "height=2",
    "xlabel=outer",
    "group=g",
    "group=h",
    "ordering=out",
    "style=invis"};

constexpr std::string_view kEdgeSettings[] = {"label=e",          "label=\"a longer\\nlabel\"",
                                              "xlabel=x",         "headlabel=h",
                                              "taillabel=t",      "weight=0",
                                              "weight=50",        "minlen=0",
                                              "minlen=3",         "constraint=false",
                                              "dir=both",         "dir=back",
                                              "arrowhead=none",   "style=invis",
                                              "samehead=s",       "sametail=s",
                                              "headclip=false",   "lhead=cluster0",
                                              "ltail=cluster1",   "color=\"red:blue\"",
                                              "headport=p",       "tailport=q",
                                              "headport=\"q:e\"", "tailport=n",
                                              "tailport=w",       "headport=s",
                                              "headport=ne"};

class GraphWriter {
 public:
  explicit GraphWriter(std::string_view choices) : choices_(choices) {}

  std::string write() && {
    while (!choices_.empty()) statement();
    return text_.append(depth_ + 1, '}');
  }

 private:
  static constexpr std::size_t kNodes = 24;
  static constexpr std::size_t kDeepest = 5;

  std::size_t below(std::size_t count) {
    if (choices_.empty()) return 0;
    const auto choice = static_cast<unsigned char>(choices_.front());
    choices_.remove_prefix(1);
    return choice % count;
  }

  void node() { text_ += 'n' + std::to_string(below(kNodes)); }
  void oneOf(Words words) { text_ += words[below(words.size())]; }

  void list(Words words) {
    for (std::size_t count = below(4); count > 0; --count) {
      text_ += '[';
      oneOf(words);
      text_ += ']';
    }
  }

  void open(const std::string& name) {
    if (depth_ == kDeepest) return;
    text_ += "subgraph " + name + " {";
    ++depth_;
  }

  void statement() {
    switch (below(10)) {
      case 0: oneOf(depth_ == 0 ? Words(kGraphSettings) : Words(kSubgraphSettings)); break;
      case 1: open(below(3) == 0 ? "" : "cluster" + std::to_string(clusters_++)); break;
      case 2:
      case 3:
        if (depth_ > 0) {
          text_ += '}';
          --depth_;
        }
        break;
      case 4:
      case 5:
        node();
        list(kNodeSettings);
        break;
      default:
        node();
        text_ += " -> ";
        node();
        list(kEdgeSettings);
    }
    text_ += '\n';
  }

  std::string_view choices_;
  std::string text_ = "digraph {\n";
  std::size_t depth_ = 0;
  int clusters_ = 0;
};

}  // namespace

std::string graphFrom(std::string_view choices) { return GraphWriter(choices).write(); }

}  // namespace sugi::testing
