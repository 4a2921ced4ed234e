#include "parse/dot/parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "parse/dot/pasted.hpp"

namespace sugi::parse {
namespace {

using model::ListId;
using model::Target;
using Tells = model::Statement::Tells;

constexpr std::ptrdiff_t kBytesInAStep = 4;
constexpr std::ptrdiff_t kBytesCountedAtOnce = 4096;  // spares most tokens the count

// What the grammar calls an ID.
struct DotId {
  std::string_view text;
  Offset at = kNowhere;
  bool html = false;
  bool wide = false;        // as DotToken::wide
  Offset start = kNowhere;  // before any quote or bracket
};

// Generators write the same text in brackets again and again. Recognising it costs one comparison, and the
// objects then share a list.
class RecentLists {
 public:
  struct Entry {
    std::string_view text;  // up to and including the closing bracket
    ListId list = model::kEmptyList;
  };

  [[nodiscard]] const Entry* startOf(std::string_view text) const {
    for (const Entry& entry : entries_) {
      const std::size_t size = entry.text.size();
      if (size != 0 && size <= text.size() && text[size - 1] == ']' && text.starts_with(entry.text))
        return &entry;
    }
    return nullptr;
  }

  void add(Entry entry) { entries_[added_++ % entries_.size()] = entry; }

 private:
  std::array<Entry, 8> entries_{};
  std::size_t added_ = 0;
};

// Reads one graph. Subgraphs nest on an explicit stack, since the input controls their depth.
class DotParser {
 public:
  DotParser(const std::shared_ptr<const Source>& source, Offset start, WrittenBy author,
            const model::Presets& presets, Reporter& reporter, Cancellation& cancellation)
      : lexer_(source->text, start, author, reporter),
        builder_(source, presets),
        limits_(presets.limits),
        reporter_(reporter),
        cancellation_(cancellation),
        counted_(lexer_.rest().data()) {}

  std::optional<model::Graph> parse() {
    do advance();
    while (at(DotKind::Semicolon));
    if (at(DotKind::End)) return std::nullopt;
    builder_.expect(lexer_.rest().size());
    readHeader();
    while (!open_.empty()) readStatement();
    return std::move(builder_).finish();
  }

  [[nodiscard]] Offset end() const { return lexer_.offsetOf(lexer_.rest().data()); }

 private:
  static constexpr int kListed = -1;

  // What stands between the arrows of a statement: a subgraph, or a list of nodes.
  struct Operand {
    int subgraph = kListed;
    std::size_t firstEnd = 0;  // its nodes run from here in ends_ to the next operand's
    Offset at = kNowhere;
    Offset start = at;  // before any quote
  };

  // A brace that is open. The operands from firstOperand on belong to the statement being read in it.
  struct OpenBody {
    int subgraph = model::kRoot;
    std::size_t firstOperand = 0;
    const char* brace = nullptr;
    Tells tells = Tells::Object;  // what it has said of its subgraph so far
  };

  void advance() {
    passed_ = end();
    lexer_.next(token_);
    if (token_.text.data() - counted_ >= kBytesCountedAtOnce) countText();
  }

  [[gnu::noinline]] void countText() {
    cancellation_.count((token_.text.data() - counted_) / kBytesInAStep);
    counted_ = token_.text.data();
  }

  [[nodiscard]] bool at(DotKind kind) const { return token_.kind == kind; }
  [[nodiscard]] bool atString() const { return at(DotKind::Quoted) || at(DotKind::Html); }
  [[nodiscard]] bool atId() const { return at(DotKind::Word) || atString(); }
  [[nodiscard]] bool atSubgraph() const { return at(DotKind::Subgraph) || at(DotKind::OpenBrace); }
  [[nodiscard]] Offset here() const { return lexer_.offsetOf(token_.text.data()); }
  [[nodiscard]] int scope() const { return open_.back().subgraph; }

  bool accept(DotKind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    const std::size_t quote = atString() ? 1 : 0;
    const std::string_view spelling(token_.text.data() - quote, token_.text.size() + 2 * quote);
    std::string cause = "expected " + std::string(what);
    if (token_.kind >= DotKind::Strict && token_.kind <= DotKind::Edge) {
      cause += " (a keyword needs quotes to be a name)";
    } else if (at(DotKind::Other)) {
      cause += spelling[0] == '\0' ? " (UTF-16 needs a byte order mark)"
                                   : " (only letters, digits and '_' may stand outside double quotes)";
    }
    lexer_.fail(spelling.data(), spelling, cause);
  }

  DotId readId(std::string_view what) {
    if (!atId()) expected(what);
    const DotToken first = token_;
    DotId id{first.text, here(), at(DotKind::Html), first.wide, here() - (atString() ? 1 : 0)};
    advance();
    if (first.escaped || (at(DotKind::Plus) && first.kind != DotKind::Word)) assemble(first, id);
    return id;
  }

  // For a string whose value is not simply a piece of the source.
  [[gnu::noinline]] void assemble(const DotToken& first, DotId& id) {
    const auto valueOf = [](const DotToken& part) {
      return part.escaped ? unescaped(part.text) : std::string(part.text);
    };
    std::string value = valueOf(first);
    for (; accept(DotKind::Plus); advance()) {
      if (!atString()) expected("a quoted string after '+'");
      value += valueOf(token_);
      id.html = false;
    }
    id.text = builder_.keep(value);
  }

  void readHeader() {
    model::Header header;
    header.at = here();
    header.strict = accept(DotKind::Strict);
    header.directed = directed_ = at(DotKind::Digraph);
    if (!accept(DotKind::Digraph) && !accept(DotKind::Graph)) expected("'digraph' or 'graph'");
    if (!at(DotKind::OpenBrace)) header.name = readId("the graph's name or '{'").text;
    builder_.start(header);
    openBody(model::kRoot);
  }

  void openBody(int subgraph) {
    if (!at(DotKind::OpenBrace)) expected("'{'");
    open_.push_back({subgraph, operands_.size(), token_.text.data()});
    advance();
  }

  void openSubgraph() {
    const Offset start = here();
    std::string_view name;
    if (accept(DotKind::Subgraph) && !at(DotKind::OpenBrace))
      name = readId("the subgraph's name or '{'").text;
    const int subgraph = builder_.subgraph(name, scope(), start);
    operands_.push_back({subgraph, ends_.size(), start});
    checkStatementSize(operands_.size() - open_.size(), start);
    openBody(subgraph);
  }

  // What follows the graph's last brace belongs to the next graph, so it is left unread.
  void closeBody() {
    const OpenBody body = open_.back();
    open_.pop_back();
    if (open_.empty()) return;
    builder_.placeSubgraph(body.subgraph, {operands_.back().start, end(), body.tells});
    advance();
    continueStatement();
  }

  void readStatement() {
    switch (token_.kind) {
      case DotKind::Semicolon: return advance();
      case DotKind::Graph: return readDefaults(Target::Graph);
      case DotKind::Node: return readDefaults(Target::Node);
      case DotKind::Edge: return readDefaults(Target::Edge);
      case DotKind::Subgraph:
      case DotKind::OpenBrace: return openSubgraph();
      case DotKind::CloseBrace: return closeBody();
      case DotKind::End: lexer_.fail(open_.back().brace, "{", "the brace is never closed; expected '}'");
      default: break;
    }
    const DotId first = readId("a statement or '}'");
    if (at(DotKind::Equals)) {
      readValueOf(first);
      set(Target::Graph, builder_.endList());
    } else {
      readNodes(first);
      continueStatement();
    }
  }

  void readDefaults(Target target) {
    advance();
    if (atId()) skipMacroName();
    if (!at(DotKind::OpenBracket)) expected("'[' after 'graph', 'node' or 'edge'");
    set(target, readLists(target));
  }

  void set(Target target, ListId list) {
    builder_.set(target, scope(), list);
    if (target == Target::Graph) open_.back().tells = std::max(open_.back().tells, builder_.tellingOf(list));
  }

  // `node NAME = [...]`, which dot's grammar has and dot ignores likewise.
  void skipMacroName() {
    const DotToken first = token_;
    const DotId name = readId("a name");
    if (!accept(DotKind::Equals)) {
      token_ = first;  // for the caller's error
      return;
    }
    reporter_.warn("attribute macros are not implemented; the name " + quoted(name.text) +
                       " is ignored, and its attributes become defaults",
                   name.at);
  }

  void readNodes(DotId name) {
    operands_.push_back({kListed, ends_.size(), name.at, name.start});
    while (true) {
      const int node = builder_.node(checkedName(name), scope(), name.at);
      builder_.placeNode(node, {name.start, passed_, Tells::Mention});
      ends_.push_back({node, readPort()});
      checkStatementSize(ends_.size(), name.at);
      if (!accept(DotKind::Comma)) return;
      name = readId("a node's name after ','");
    }
  }

  // Edges are made at the end of their statement, where its attributes stand. Until then its parts are held,
  // so they are counted too.
  void checkStatementSize(std::size_t parts, Offset place) const {
    if (static_cast<std::int64_t>(parts) - limits_.nodes <= limits_.edges) return;
    const bool chain = operands_.size() > open_.size();
    throw Refusal(chain ? beyondLimit(limits_.edges, "edges", "edges")
                        : beyondLimit(limits_.nodes, "nodes in one statement", "nodes"),
                  place);
  }

  // Of a node or port. A value needs no check, since no edge can stand in its place.
  [[nodiscard]] std::string_view checkedName(const DotId& name) const {
    if (!name.wide) return name.text;
    if (const std::optional<PastedSign> sign = findPastedOperator(name.text, directed_))
      lexer_.fail(sign->character.data(), sign->character, sign->cause);
    return name.text;
  }

  std::string_view readPort() {
    if (!accept(DotKind::Colon)) return {};
    const std::string_view port = checkedName(readId("a port after ':'"));
    if (!accept(DotKind::Colon)) return port;
    const std::string_view compass = checkedName(readId("a compass point after ':'"));
    return builder_.keep(std::string(port).append(":").append(compass));
  }

  // Goes on after an operand. At a subgraph it returns, and closeBody() takes the statement up again.
  void continueStatement() {
    while (at(DotKind::Arrow) || at(DotKind::Dashes)) {
      if (at(DotKind::Arrow) != directed_) {
        expected(directed_ ? "'->', since this is a digraph"
                           : "'--'; for '->' the graph must be a 'digraph'");
      }
      advance();
      if (atSubgraph()) return openSubgraph();
      readNodes(readId("a node or subgraph for the edge to end at"));
    }
    finishStatement();
  }

  void finishStatement() {
    const std::size_t first = open_.back().firstOperand;
    if (operands_.size() == first + 1) {
      const ListId list = readLists(Target::Node);
      const model::Statement statement{operands_[first].start, passed_, builder_.tellingOf(list)};
      for (const model::EdgeEnd& end : listedNodes(first)) {
        builder_.setNode(end.node, list);
        builder_.placeNode(end.node, statement);
      }
    } else {
      const ListId list = readLists(Target::Edge);
      const model::Statement statement{operands_[first].start, passed_, builder_.tellingOf(list)};
      for (std::size_t tail = first; tail + 1 < operands_.size(); ++tail) {
        const auto tails = nodesOf(tail, tailMembers_);
        const auto heads = nodesOf(tail + 1, headMembers_);
        cancellation_.count(std::ssize(tails) + std::ssize(heads));
        builder_.connect(tails, heads, scope(), list, operands_[tail].at, statement);
      }
    }
    ends_.resize(operands_[first].firstEnd);
    operands_.resize(first);
  }

  [[nodiscard]] std::span<const model::EdgeEnd> listedNodes(std::size_t operand) const {
    const std::size_t end = operand + 1 < operands_.size() ? operands_[operand + 1].firstEnd : ends_.size();
    return {ends_.data() + operands_[operand].firstEnd, ends_.data() + end};
  }

  std::span<const model::EdgeEnd> nodesOf(std::size_t operand, std::vector<model::EdgeEnd>& members) {
    if (operands_[operand].subgraph == kListed) return listedNodes(operand);
    members.clear();
    builder_.appendMembers(operands_[operand].subgraph, members);
    return members;
  }

  ListId readLists(Target target) {
    ListId all = model::kEmptyList;
    for (; at(DotKind::OpenBracket); advance()) {
      all = builder_.merged(all, readList(recent_[static_cast<std::size_t>(target)]));
    }
    return all;
  }

  // Reads up to and including the closing bracket.
  ListId readList(RecentLists& recent) {
    const std::string_view text = lexer_.rest();
    if (const RecentLists::Entry* known = recent.startOf(text)) {
      lexer_.skip(known->text.size());
      return known->list;
    }
    advance();
    while (!at(DotKind::CloseBracket)) {
      readValueOf(readId("an attribute's name or ']'"));
      while (at(DotKind::Comma) || at(DotKind::Semicolon)) advance();
    }
    const ListId list = builder_.endList();
    recent.add({text.substr(0, text.size() - lexer_.rest().size()), list});
    return list;
  }

  void readValueOf(const DotId& name) {
    if (!accept(DotKind::Equals)) expected("'=' after the attribute's name " + quoted(name.text));
    const DotId value = readId("a value after '='");
    builder_.add(name.text, value.text, value.html, value.at);
  }

  DotLexer lexer_;
  DotToken token_;
  model::Builder builder_;
  const Limits& limits_;
  Reporter& reporter_;
  Cancellation& cancellation_;
  const char* counted_;  // the text up to here has been counted as work
  Offset passed_ = 0;    // the end of the token before this one
  bool directed_ = true;

  std::vector<OpenBody> open_;
  std::vector<Operand> operands_;
  std::vector<model::EdgeEnd> ends_;
  std::vector<model::EdgeEnd> tailMembers_;
  std::vector<model::EdgeEnd> headMembers_;
  std::array<RecentLists, model::kTargetCount> recent_;
};

}  // namespace

std::optional<model::Graph> DotReader::next(const model::Presets& presets, Reporter& reporter,
                                            Cancellation cancellation) {
  const Offset start = at_;
  reporter.setSource(source().get());
  DotParser parser(decoded_.source, start, author_, presets, reporter, cancellation);
  std::optional<model::Graph> graph = parser.parse();
  at_ = parser.end();
  if (!graph) return graph;

  const bool hasStray = decoded_.firstStray < at_;
  // One warning is enough for a file.
  const Offset stray = hasStray ? std::exchange(decoded_.firstStray, kNowhere) : kNowhere;
  if (declaredEncoding(*graph, reporter) == utf8::Encoding::Utf8) {
    if (hasStray)
      reporter.warn("invalid UTF-8 is read as Latin-1; save the file as UTF-8, or set charset=latin1", stray);
    return graph;
  }

  // Only the parsed graph tells its charset, so it is parsed again if that changes its text.
  if (differsInLatin1()) {
    graph.reset();
    reporter.setSource(latin1_.get());
    graph = DotParser(latin1_, inLatin1(start), author_, presets, reporter, cancellation).parse();
    if (!graph) return graph;
  }
  for (model::Setting& setting : graph->listed) {
    if (setting.key == model::Attr::Charset) setting.value = "UTF-8";  // as the graph is now
  }
  return graph;
}

// It does if several bytes were taken for one character. A real Latin-1 file is spared a second copy.
bool DotReader::differsInLatin1() {
  if (!std::exchange(comparedWithLatin1_, true) && !decoded_.marked) {
    const auto countFrom = [](std::string_view text, unsigned char least) {
      return std::count_if(text.begin(), text.end(), [=](unsigned char byte) { return byte >= least; });
    };
    if (countFrom(bytes_, 0x80) != countFrom(source()->text, 0xc0))
      latin1_ = decodeDot(bytes_, source()->name, utf8::Encoding::Latin1).source;
  }
  return latin1_ != nullptr;
}

// A graph starts after a closing brace, and both texts have the same braces.
Offset DotReader::inLatin1(Offset graphStart) {
  for (; matchedAt_ < graphStart; ++matchedAt_) {
    if (source()->text[matchedAt_] == '}')
      matchedInLatin1_ = static_cast<Offset>(latin1_->text.find('}', matchedInLatin1_) + 1);
  }
  return matchedInLatin1_;
}

}  // namespace sugi::parse
