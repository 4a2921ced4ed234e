#include "support/catch.hpp"
#include "support/drawn.hpp"

using namespace sugi;
using namespace sugi::testing;
using measure::PieceKind;

namespace {

std::string sizeOfNode(const std::string& attributes) {
  return spelled(Measured("a [" + attributes + "]").problem.nodes[0].size);
}
std::string sizeOfHtml(const std::string& label) { return sizeOfNode("shape=plain label=<" + label + ">"); }

std::string wordsOf(const std::string& attributes) {
  const Measured node("a [" + attributes + "]");
  return node.words(node.diagram.nodes[0].label);
}

std::vector<std::string> boxesOf(const std::string& attributes, PieceKind kind) {
  const Measured node("imagepath=\"nowhere:art\" a [" + attributes + "]");
  std::vector<std::string> boxes;
  for (const measure::Piece& piece : node.pieces(node.diagram.nodes[0].label, kind))
    boxes.push_back(spelled(piece.box));
  return boxes;
}

using Boxes = std::vector<std::string>;

}  // namespace

TEST_CASE("shapes are as large as dot 2.43 makes them") {
  const std::pair<const char*, const char*> sizes[] = {
      {"shape=box", "95 36"},
      {"shape=box height=0", "95 19"},
      {"shape=box margin=\"0.2,0.1\" height=0", "107 25"},
      {"shape=plain width=3", "79 11"},
      {"shape=record height=0", "95 20"},
      {"", "111.8 36"},
      {"height=0", "134.4 26.9"},
      {"shape=doublecircle", "119.8 119.8"},
      {"shape=Msquare", "95 95"},
      {"shape=diamond", "158.2 36"},
      {"shape=house", "138.2 36"},
      {"shape=parallelogram", "164 36"},
      {"shape=egg", "119.1 36"},
      {"shape=star", "248.7 236.5"},
      {"shape=cylinder height=0", "95 26.1"},
      {"shape=box orientation=30", "158.2 36"},
      {"shape=hexagon regular=true", "129.1 129.1"},
      {"shape=polygon sides=4 distortion=.7", "191.9 36"},
      {"shape=polygon sides=7 skew=.3 distortion=-.5 orientation=20", "161.1 40.9"},
      {"shape=point", "3.6 3.6"},
      {"shape=point width=.2 height=.4 peripheries=2", "22.4 22.4"},
      {"shape=box fixedsize=true width=1.5 height=.25", "108 18"},
      {"shape=box fixedsize=true width=.5 height=.25", "79 18"},  // with room for the words
      {"shape=box fixedsize=shape width=.5 height=.25", "95 19"},
      {"shape=box label=\"\" width=.4 height=.2", "29 14"},
  };
  for (const auto& [attributes, size] : sizes) {
    INFO(attributes);
    CHECK(sizeOfNode("label=\"DeviceSpec.hpp\" " + std::string(attributes)) == size);
  }
  CHECK(spelled(Measured("quantum=0.5 a [shape=box label=vector]").problem.nodes[0].size) == "72 36");
}

TEST_CASE("edges stop at the outermost periphery, and at a fixed shape within its label") {
  const Measured graph(
      "a [shape=diamond label=\"\" peripheries=2] b [shape=box fixedsize=shape width=.25 "
      "label=vectorvector]");
  const auto extent = [&graph](int node) {
    Box box = kNoBox;
    const layout::Node& outline = graph.problem.nodes[node];
    for (int i = 0; i < outline.cornerCount; ++i)
      box = united(box, graph.problem.corners[outline.firstCorner + i]);
    return spelled(box);
  };
  CHECK(extent(0) == spelled(boxAround({}, graph.problem.nodes[0].size)));
  CHECK(extent(0) == "-34.2 -22.8 34.2 22.8");
  CHECK(extent(1) == "-9 -18 9 18");
}

TEST_CASE("words that overflow a fixed size are warned about") {
  const std::string tiny = "a [shape=box fixedsize=true height=.05 label=";
  CHECK(Measured(tiny + "vector]").warnings() == "the label of node \"a\" is larger than its fixed size\n");
  CHECK(Measured(tiny + "\" \"]").warnings().empty());
}

TEST_CASE("escapes and entities in plain labels") {
  CHECK(wordsOf("") == "a");
  CHECK(wordsOf(R"(label="\N of \G\nback\\slash \\N \x &lt;&#65;")") == R"(a of G|back\slash \N x <A)");
  CHECK(wordsOf("label=\"one\r\ntwo\"") == "one|two");
  CHECK(sizeOfNode(R"(shape=plain label="vector\l")") == "31 11");
  CHECK(sizeOfNode(R"(shape=plain label="vector\n\nb")") == "31 34");

  const Measured edge(R"(a:n -> b [label="\T \H \E" xlabel="=\L"])");
  CHECK(edge.words(edge.diagram.edgeTexts[0].label.label) == "a b a:n->b");
  CHECK(edge.words(edge.diagram.edgeTexts[0].outerLabel.label) == "=a b a:n->b");
}

TEST_CASE("lines are justified within the node, or within the label") {
  const std::string lines = R"(shape=box width=2 height=1 label="b\lvector\nb\r")";
  CHECK(boxesOf(lines, PieceKind::Text) ==
        Boxes{"-64 -16.5 -57 -8.5", "-15.5 -5.5 15.5 2.5", "57 5.5 64 13.5"});
  CHECK(boxesOf(lines + " nojustify=true labelloc=t", PieceKind::Text)[0] == "-15.5 -32 -8.5 -24");
}

TEST_CASE("the fields of a record share its box and turn with rankdir") {
  CHECK(boxesOf("shape=record width=2 label=\"a|vector\"", PieceKind::Field) ==
        Boxes{"-72 -18 -12 18", "-12 -18 72 18"});
  CHECK(boxesOf("shape=record label=\"{a|b}\"", PieceKind::Divider) == Boxes{"-27 0 27 0"});
  CHECK(sizeOfNode(R"(shape=record label="a|  b   c |{d|e\l}|")") == "97 39");
  CHECK(spelled(Measured("rankdir=LR a [shape=record label=\"a|b|c\"]").problem.nodes[0].size) == "54 58");
  CHECK(sizeOfNode("shape=record label=<a|<b>vector</b>>") == "76 37");
}

TEST_CASE("a faulty label is shown as text, with an error that gives its node and line") {
  const Measured record("\n\nqueue [shape=record label=\"{Queue|push(x) {}\\l}\"]");
  CHECK(record.words(record.diagram.nodes[0].label) == "{Queue|push(x) {}|}");
  CHECK(mentions(record.warnings(), "the label of node \"queue\" is shown as plain text"));
  CHECK(record.reporter.diagnostics().at(0).line == 3);
  CHECK(record.reporter.diagnostics().at(0).severity == Severity::Error);

  const Measured html("a -> b [label=<map<K,V> &amp;>]");
  CHECK(html.words(html.diagram.edgeTexts[0].label.label) == "map<K,V> &amp;");
  CHECK(mentions(html.warnings(), "the edge from \"a\" to \"b\""));
}

TEST_CASE("every HTML-like label that dot accepts is drawn") {
  const std::pair<const char*, const char*> labels[] = {
      {"<b><![CDATA[x &amp; <y>]]></b>", "x &amp; <y>"},
      {"a<?x <y> ?>b", "a|b"},
      {"&#32;<table><TH><td>a</td></TH></table><![CDATA[ ]]>&#10;", "a"},
  };
  for (const auto& [label, words] : labels) {
    const Measured node("a [label=<" + std::string(label) + ">]");
    CHECK(node.words(node.diagram.nodes[0].label) == words);
    CHECK(node.warnings().empty());
  }
  const Measured stray("a [label=<<table é.x='1'>,<tr><td>a</td> and <td>b</td></tr></table>>]");
  CHECK(stray.words(stray.diagram.nodes[0].label) == "a|b");
  CHECK(mentions(stray.warnings(), "the text \"and\" is not shown"));
  CHECK(stray.reporter.diagnostics().back().severity == Severity::Warning);
}

TEST_CASE("text that dot drops from a label in silence is warned about") {
  for (const std::string label :
       {"<<b><table><tr><td>a</td></tr></table></b>]>", "<a</HTML>'>", "\"{a} é\""}) {
    const Measured node("a [shape=" + std::string(label[0] == '<' ? "box" : "record") + " label=" + label +
                        "]");
    CHECK(node.words(node.diagram.nodes[0].label) == "a");
    CHECK(mentions(node.warnings(), "is not shown"));
    CHECK(node.reporter.diagnostics().back().severity == Severity::Warning);
  }
}

TEST_CASE("a record keeps its fields, with a warning, if a bracket or brace strays") {
  const Measured record("a [shape=record label=\"a -> b}|c\"]");
  CHECK(record.pieces(record.diagram.nodes[0].label, PieceKind::Field).size() == 2);
  CHECK(record.words(record.diagram.nodes[0].label) == "a -> b|c");
  CHECK(mentions(record.warnings(), "a \">\" that makes no port is shown as text"));
  CHECK(mentions(record.warnings(), "a \"}\" that closes nothing is ignored"));
  CHECK(record.reporter.diagnostics().back().severity == Severity::Warning);
}

TEST_CASE("an empty span and white space round a table change nothing") {
  const Measured graph(
      "node [shape=plain] a [label=< <i> <table><tr><td>vector<u></u></td></tr></table></i>\n>]");
  CHECK(graph.warnings().empty());
  CHECK(graph.words(graph.diagram.nodes[0].label) == "vector");
  CHECK(spelled(graph.problem.nodes[0].size) == "43 23");
}

TEST_CASE("tables are as large as dot makes them") {
  CHECK(sizeOfHtml("<table><tr><td></td></tr></table>") == "12 12");
  CHECK(sizeOfHtml(R"(<table border="4" cellborder="2"><tr><td>vector</td></tr></table>)") == "51 31");
  CHECK(sizeOfHtml(R"(<table fixedsize="true" width="8.6" height="5"><tr><td></td></tr></table>)") == "8 5");
  CHECK(
      sizeOfHtml(
          R"(<table border="0"><tr><td rowspan="2">a<br/>a<br/>a<br/>a</td><td>b</td></tr><tr><td>c</td></tr></table>)") ==
      "28 54");
  CHECK(
      sizeOfHtml(
          R"(<table><tr><td width="100" height="50"><table><tr><td>a</td></tr></table></td></tr></table>)") ==
      "106 56");
  CHECK(sizeOfHtml(R"(<font point-size="20">vector</font>b)") == "71 22");
}

TEST_CASE("cells find their place round spans, and rules run between them") {
  const std::string table = R"(shape=plain label=<<table border="0" cellspacing="0" cellpadding="0">
    <tr><td port="a" rowspan="2" width="10"></td><vr/><td port="b" colspan="2" height="10"></td></tr><hr/>
    <tr><td port="c" width="10" height="10"></td><td port="d" width="20"></td></tr></table>>)";
  CHECK(boxesOf(table, PieceKind::Cell) ==
        Boxes{"-20 -10 -10 10", "-10 -10 20 0", "-10 0 0 10", "0 0 20 10"});
  CHECK(boxesOf(table, PieceKind::Rule) == Boxes{"-10 -10 -10 0", "-10 0 0 0", "0 0 20 0"});
}

TEST_CASE("a cell that is too small leaves its table no room, never less") {
  CHECK(
      boxesOf(
          R"(label=<<table><tr><td fixedsize="true" width="2" height="2"><table port="p"></table></td></tr></table>>)",
          PieceKind::Cell) == Boxes{"-1 -1 1 1", "0 0 0 0"});
}

TEST_CASE("text is aligned in its cell") {
  const auto textIn = [](const std::string& cell, const std::string& text) {
    return boxesOf(
               R"(shape=plain label=<<table border="0" cellspacing="0"><tr><td width="100" height="40" )" +
                   cell + ">" + text + "</td></tr></table>>",
               PieceKind::Text)
        .back();
  };
  CHECK(textIn(R"(align="left" valign="top")", "b") == "-48 -18 -41 -10");
  CHECK(textIn(R"(align="right" valign="bottom")", "b") == "41 7 48 15");
  CHECK(textIn(R"(balign="left")", "vector<br/>b") == "-15.5 0 -8.5 8");
  CHECK(textIn(R"(align="text")", R"(vector<br/>b<br align="right"/>)") == "41 0 48 8");
}

TEST_CASE("markup sets the font of its runs") {
  const Measured graph(
      R"(a [label=<x<b><i><font face="Courier" color="red"><s>y</s></font></i></b><sup>2</sup>>])");
  const auto runs = graph.pieces(graph.diagram.nodes[0].label, PieceKind::Text);
  REQUIRE(runs.size() == 3);
  const measure::Run& styled = graph.diagram.runs[runs[1].item];
  const text::SizedFont& font = graph.diagram.fonts[styled.font];
  CHECK((font.face.bold && font.face.italic && font.strikethrough && font.face.name == "Courier"));
  CHECK(graph.diagram.inks[styled.ink].name == "red");
  CHECK(runs[1].box.left == runs[0].box.right);
  CHECK(runs[2].box.bottom < runs[1].box.bottom);
  CHECK(graph.diagram.fonts[graph.diagram.runs[runs[2].item].font].size < 10);
}

TEST_CASE("images size their node and are scaled within it") {
  const std::string node = R"(shape=box label="" image="logo.svg" )";
  CHECK(boxesOf(node, PieceKind::Image) == Boxes{"-30 -15 30 15"});
  CHECK(boxesOf(node + "width=2 height=2 imagepos=tl", PieceKind::Image) == Boxes{"-72 -72 -12 -42"});
  CHECK(boxesOf(node + "width=2 height=2 imagepos=br", PieceKind::Image) == Boxes{"12 42 72 72"});
  CHECK(boxesOf(node + "width=2 height=2 imagepos=center", PieceKind::Image) == Boxes{"-30 -15 30 15"});
  CHECK(boxesOf(node + "width=2 height=2 imagescale=true", PieceKind::Image) == Boxes{"-72 -36 72 36"});
  CHECK(boxesOf(node + "width=2 height=2 imagescale=height", PieceKind::Image) == Boxes{"-30 -72 30 72"});
  CHECK(sizeOfHtml(R"(<table><tr><td><img src="art/logo.svg"/></td></tr></table>)") == "72 42");
  CHECK(Measured("a [image=\"gone.png\"]").warnings() == "cannot read the image \"gone.png\"\n");
}

TEST_CASE("an image that is too large for its node keeps its proportions") {
  const std::string node = R"(shape=box label="" image="logo.svg" fixedsize=true width=0.5 height=0.5 )";
  CHECK(boxesOf(node, PieceKind::Image) == Boxes{"-18 -9 18 9"});
  CHECK(boxesOf(node + "imagescale=both", PieceKind::Image) == Boxes{"-18 -18 18 18"});
}

TEST_CASE("an image leaves room for a caption") {
  const std::string node = R"(shape=none image="logo.svg" )";
  const std::string fixed = node + "fixedsize=true width=1 imagescale=true ";
  // The caption is 11 high and 3 away. The image stays in the middle, then moves, then shrinks.
  CHECK(boxesOf(fixed + "labelloc=b height=1", PieceKind::Image) == Boxes{"-36 -18 36 18"});
  CHECK(boxesOf(fixed + "labelloc=b height=0.75", PieceKind::Image) == Boxes{"-36 -23 36 13"});
  CHECK(boxesOf(fixed + "labelloc=t height=0.75", PieceKind::Image) == Boxes{"-36 -13.6 36 22.4"});
  CHECK(boxesOf(fixed + "labelloc=b height=0.5", PieceKind::Image) == Boxes{"-22 -18 22 4"});
  CHECK(boxesOf(fixed + R"(labelloc=b height=1 label="\n\na")", PieceKind::Image) == Boxes{"-36 -18 36 18"});
  CHECK(boxesOf(fixed + "labelloc=b height=0.5 imagescale=both", PieceKind::Image) == Boxes{"-36 -18 36 18"});
  CHECK(boxesOf(node + "labelloc=b", PieceKind::Image) == Boxes{"-30 -21 30 9"});
}
