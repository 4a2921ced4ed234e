#include "../../../support/catch.hpp"
#include "parse/label/entities.hpp"
#include "parse/label/html.hpp"
#include "parse/label/record.hpp"

using namespace sugi;
using namespace sugi::parse;

namespace {

// Lists in brackets, leaves as 'port=text'; or the fault and its place.
std::string recordOf(const std::string& label, bool html = false, Limits limits = {}) {
  Arena arena;
  Record record;
  Cancellation never;
  parseRecord(label, html, limits, arena, never, record);
  if (record.fault) return std::to_string(record.fault->at) + ": " + record.fault->message;
  std::string text;
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const Field& field = record.fields[i];
    text += field.list ? "("
                       : "'" + std::string(field.port) + (field.port.empty() ? "" : "=") +
                             std::string(field.text) + "'";
    for (const Field& outer : record.fields)
      text += outer.list && outer.end == static_cast<int>(i) + 1 ? ")" : "";
  }
  return text;
}

std::string faultOfHtml(const std::string& label, Limits limits = {}) {
  Arena arena;
  Html html;
  Cancellation never;
  parseHtml(label, limits, arena, never, html);
  return html.fault ? std::to_string(html.fault->at) + ": " + html.fault->message : "";
}

}  // namespace

TEST_CASE("entities are replaced once, and a stray ampersand stays") {
  Arena arena;
  CHECK(decodeEntities("&lt;a&gt; &amp;lt; &#65;&#x42; &AElig;&zwnj;&apos;", arena) ==
        "<a> &lt; AB Æ\u200c'");
  CHECK(decodeEntities("q?x=1&lang=c &nothing; &; &#; &#xZ; &#0; &", arena) ==
        "q?x=1&lang=c &nothing; &; &#; &#xZ; &#0; &");
  CHECK(decodeEntities("&#x1F600;&#xD800;&#99999999;", arena) == "😀\ufffd\ufffd");
}

TEST_CASE("records nest, name ports and treat spaces as separators") {
  CHECK(recordOf("") == "('')");
  CHECK(recordOf("a | { <in> b  c | { d } } | ") == "('a'('in=b c'('d'))'')");
  CHECK(recordOf(R"(\{x\}\|\<y\>|\ \ z\l\\)") == R"(('{x}|<y>''  z\l\\'))");
  CHECK(recordOf("text < a port >") == "('a port=text')");
  CHECK(recordOf("{a|b}} ") == "(('a''b'))");
  CHECK(recordOf("{a|<b>x|y</b>|c<br/>}", true) == "(('a''<b>x|y</b>''c<br/>'))");
}

TEST_CASE("angle brackets that make no port are text") {
  CHECK(recordOf("a -> b|x<y|z") == "('a -> b''x<y''z')");
  CHECK(recordOf(R"({V|operator<(a)\l operator>>(b)\l})") == R"((('V''operator<(a)\l operator>>(b)\l')))");
  CHECK(recordOf("<<interface>>|Map<K,List<V>> m") == "('<<interface>>''Map<K,List<V>> m')");
  CHECK(recordOf(" <in> a -> b|<out> List<T>") == "('in=a -> b''out=List<T>')");
}

TEST_CASE("every record that dot accepts is read") {
  CHECK(recordOf(" é{a} \u3000| é") == "(('a')'é')");
  CHECK(recordOf(R"(\<b>a</b>)", true) == "('<b>a</b>')");
  CHECK(recordOf("a}|b") == "('a''b')");
  CHECK(recordOf("{a}}|{b|c}} d") == "(('a')('b''c')'d')");
  CHECK(recordOf("a|b}c|{d") == "('a''b')");
  CHECK(recordOf(R"(\ {a}\ |b)") == "(('a')'b')");
  CHECK(recordOf(R"(a\|b|\{c\\|d}<x>)", true) == R"(('a|b''{c\\''d'))");
  CHECK(recordOf("{<?x y?>a|<![CDATA[<p><q>]]>}", true) == "(('<?x y?>a''<![CDATA[<p><q>]]>'))");
}

TEST_CASE("a faulty record says what and where") {
  CHECK(recordOf("{a|b") == "4: a \"{\" is not closed");
  CHECK(recordOf("{a}é") == "3: unexpected \"é\" after \"}\"");
  CHECK(recordOf("a {b}") == "2: unexpected \"{\" (to show it, put a backslash before it)");
  CHECK(recordOf(std::string(100000, '{')).ends_with("(limit: nesting)"));
  Limits few;
  few.tableCells = 3;
  CHECK(recordOf("a|b|c|d", false, few).ends_with("(limit: tableCells)"));
}

TEST_CASE("untidy HTML is accepted") {
  for (const char* label :
       {"", "<b></b>", "a<BR>b<br></br>", "fish & chips", "<!-- <x> -->a", "<table></table>",
        " <i> <table><tr></tr></table> </i> ", "<TABLE Border=0><tr><td port='p'/></tr></TABLE>"}) {
    INFO(label);
    CHECK(faultOfHtml(label).empty());
  }
}

TEST_CASE("faulty HTML says what and where") {
  CHECK(faultOfHtml("list<int>") == "4: unknown element \"int\" (to show \"<\", write &lt;)");
  CHECK(faultOfHtml("<b><i>x</b>") == "7: <b> is closed while <i> is open");
  CHECK(faultOfHtml("x</b>") == "1: <b> is closed but was not opened");
  CHECK(faultOfHtml("<b>x") == "3: <b> is not closed");
  CHECK(faultOfHtml("<table><td></td></table>") == "7: <td> must be directly inside a <tr>");
  CHECK(faultOfHtml("<table><br/></table>") == "7: <br> must be inside a <td>");
  CHECK(faultOfHtml("<table><tr><th>") == "11: <th> is a row, as <tr> is; a cell is a <td>");
  CHECK(faultOfHtml("<![CDATA[x]>") == "0: a CDATA section is not closed");
  CHECK(faultOfHtml("x<table></table>") == "1: a table or image must be alone in its label or cell");
  CHECK(faultOfHtml("<font color=\"red>x") == "0: a quoted value is not closed");
  CHECK(faultOfHtml("<font") == "0: expected name=\"value\" or \">\" in <font>");
  CHECK(faultOfHtml("<!-- x") == "0: a comment is not closed");
  Limits shallow;
  shallow.nesting = 2;
  CHECK(faultOfHtml("<b><i><u>x</u></i></b>", shallow).ends_with("(limit: nesting)"));
}

TEST_CASE("reading a label stops where it passes a limit") {
  const std::string cells = "<table><tr><td/><td><table><tr><td/><td/></tr></table></td><td/>";
  CHECK(faultOfHtml(cells + "</tr></table>", {.tableCells = 3}).empty());
  CHECK(faultOfHtml(cells + "<td/><td/>", {.tableCells = 3}) ==
        "64: more than 3 cells in the grid of a table (limit: tableCells)");
  CHECK(faultOfHtml("<br/><br/><br/><br/>", {.marks = 3}) ==
        "10: more than 3 pieces of labels, shapes and edges (limit: marks)");
  CHECK(faultOfHtml("<br id=a/><br id=b/><br id=c/>", {.attributes = 1}) ==
        "10: more than 1 attribute values (limit: attributes)");
}

TEST_CASE("the caller is asked whether to stop once for every so many fields or tags") {
  Arena arena;
  int polls = 0;
  Cancellation counting([&] { return ++polls < 0; });
  Record record;
  parseRecord(std::string(3 * Cancellation::kStepsPerPoll - 1, '|'), false, {}, arena, counting, record);
  CHECK(polls == 3);

  std::string breaks;
  for (int i = 0; i < Cancellation::kStepsPerPoll; ++i) breaks += "<br align=left/>";
  Html html;
  parseHtml(breaks, {}, arena, counting, html);
  CHECK(polls == 5);
}
