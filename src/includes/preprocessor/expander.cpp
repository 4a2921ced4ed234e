#include "includes/preprocessor/expander.hpp"

#include <algorithm>
#include <utility>

namespace sugi::includes {
namespace {

// A step is about the work of copying one token.
constexpr size_t kStepsPerCall = 4;
constexpr size_t kBytesPerStep = 16;

// Replaces each __VA_OPT__(...) by its contents, or by one placemarker: a token without text.
Tokens withOptionalParts(const Tokens& body, bool wanted) {
  Tokens resolved;
  for (size_t at = 0; at < body.size(); ++at) {
    if (!body[at].is("__VA_OPT__") || at + 1 == body.size() || !body[at + 1].is("(")) {
      resolved.push_back(body[at]);
      continue;
    }
    if (!wanted) resolved.emplace_back();
    int open = 1;
    for (at += 2; at < body.size(); ++at) {
      open += body[at].nesting();
      if (open == 0) break;
      if (wanted) resolved.push_back(body[at]);
    }
  }
  return resolved;
}

}  // namespace

std::optional<HeaderName> writtenName(std::string_view text) {
  if (!text.starts_with('<') && !text.starts_with('"')) return std::nullopt;
  const bool angled = text[0] == '<';
  const size_t end = text.find(angled ? '>' : '"', 1);
  if (end == std::string_view::npos || end == 1) return std::nullopt;
  return HeaderName{std::string(text.substr(1, end - 1)), angled};
}

// One use of a macro.
struct Expander::Call {
  struct Argument {
    size_t begin = 0;
    size_t end = 0;
    std::optional<Tokens> expanded{};
  };

  std::string_view name;
  const Macro& macro;
  Tokens written{};
  std::vector<Argument> arguments{};

  std::span<const Token> argument(size_t index) const {
    return {written.data() + arguments[index].begin, written.data() + arguments[index].end};
  }
};

Expander::Expander(MacroTable& macros, std::string_view text, Place place, int64_t budget)
    : macros_(macros), place_(place), budget_(budget) {
  enterContext(charge(kStepsPerCall + text.size()) ? tokenize(text) : Tokens(), nullptr);
}

Expander::~Expander() {
  for (const Context& context : contexts_) {
    if (context.macro != nullptr) context.macro->expanding = false;
  }
}

void Expander::fail(std::string reason) {
  if (fault_.empty()) fault_ = std::move(reason);
}

void Expander::failAtLimit(std::string reason) {
  metLimit_ = metLimit_ || fault_.empty();
  fail(std::move(reason));
}

bool Expander::charge(size_t steps) {
  spent_ += static_cast<int64_t>(steps);
  if (spent_ > budget_) {
    failAtLimit("its macros expand past the limit of " + std::to_string(budget_) +
                " steps for one directive (limit: steps)");
  }
  return fault_.empty();
}

std::string_view Expander::keep(std::string text) {
  charge(kStepsPerCall + text.size() / 2);
  return madeText_.emplace_back(std::move(text));
}

Tokens Expander::newList() {
  if (spareLists_.empty()) return {};
  Tokens list = std::move(spareLists_.back());
  spareLists_.pop_back();
  return list;
}

void Expander::recycle(Tokens list) {
  list.clear();
  if (list.capacity() > 0) spareLists_.push_back(std::move(list));
}

void Expander::enterContext(Tokens tokens, MacroTable::Entry* macro) {
  if (macro != nullptr) macro->expanding = true;
  contexts_.push_back({{}, macro, std::move(tokens)});
  contexts_.back().rest = contexts_.back().storage;
}

void Expander::leaveContext() {
  if (contexts_.back().macro != nullptr) contexts_.back().macro->expanding = false;
  recycle(std::move(contexts_.back().storage));
  contexts_.pop_back();
}

const Token* Expander::peek() {
  while (fault_.empty()) {
    if (!contexts_.back().rest.empty()) return contexts_.back().rest.data();
    if (contexts_.size() - 1 == floor_) break;
    leaveContext();
  }
  return nullptr;
}

Token Expander::nextUnexpanded() {
  const Token* token = peek();
  if (token == nullptr || !charge(1 + token->text.size() / kBytesPerStep)) return {};
  contexts_.back().rest = contexts_.back().rest.subspan(1);
  return *token;
}

Token Expander::next() {
  for (;;) {
    Token token = nextUnexpanded();
    if (token.kind != Token::Kind::Name || token.frozen) return token;
    MacroTable::Entry* macro = macros_.find(token.text, token.hash);
    if (macro == nullptr) return unreplaced(token);
    token.frozen = macro->expanding;
    if (token.frozen || !expand(*macro, token.spaceBefore)) return token;
  }
}

Token Expander::unreplaced(Token name) {
  if (name.is("__LINE__")) return {keep(std::to_string(place_.line)), Token::Kind::Number, name.spaceBefore};
  if (name.is("__FILE__"))
    return {keep('"' + std::string(place_.file) + '"'), Token::Kind::String, name.spaceBefore};
  if (!macros_.stateOf(name.text, name.hash).isDecided()) {
    name.undecided = true;
    if (firstUndecided_.empty()) firstUndecided_ = name.text;
  }
  return name;
}

bool Expander::expand(MacroTable::Entry& macro, bool spaceBefore) {
  const Directive& definition = *macro.state.definition;
  const bool takesArguments = definition.text.starts_with('(');
  if (takesArguments) {
    const Token* following = peek();
    if (following == nullptr || !following->is("(")) return false;
  }
  if (!macro.parsed) {
    if (!charge(definition.text.size())) return true;
    macro.parsed = std::make_unique<Macro>(definition.text);
  }
  charge(kStepsPerCall + macro.parsed->body.size());

  Call call{definition.name, *macro.parsed};
  if (takesArguments) readArguments(call);
  if (!fault_.empty()) return true;
  Tokens replacement = substitute(call);
  if (!replacement.empty()) replacement.front().spaceBefore = spaceBefore;
  enterContext(std::move(replacement), &macro);
  recycle(std::move(call.written));
  for (Call::Argument& argument : call.arguments) {
    if (argument.expanded) recycle(std::move(*argument.expanded));
  }
  return true;
}

void Expander::readArguments(Call& call) {
  const size_t wanted = call.macro.parameters;
  nextUnexpanded();
  call.written = newList();
  call.arguments.reserve(wanted);
  call.arguments.emplace_back();
  for (int open = 0;;) {
    Token token = nextUnexpanded();
    if (token.isEnd()) return fail("the call of " + std::string(call.name) + " lacks its ')'");
    open += token.nesting();
    if (open < 0) break;
    if (open == 0 && token.is(",") && !(call.macro.variadic && call.arguments.size() == wanted)) {
      call.arguments.push_back({call.written.size(), call.written.size()});
      continue;
    }
    // The list that this name came from may be left before the argument is expanded.
    if (token.kind == Token::Kind::Name) {
      const MacroTable::Entry* macro = macros_.find(token.text, token.hash);
      token.frozen = token.frozen || (macro != nullptr && macro->expanding);
    }
    call.written.push_back(token);
    ++call.arguments.back().end;
  }
  if (wanted == 0 && call.arguments.size() == 1 && call.written.empty()) call.arguments.clear();
  if (call.macro.variadic && call.arguments.size() + 1 == wanted) call.arguments.emplace_back();
  if (call.arguments.size() != wanted)
    fail(std::string(call.name) + " is given the wrong number of arguments");
}

const Tokens& Expander::expandedArgument(Call& call, size_t index) {
  std::optional<Tokens>& known = call.arguments[index].expanded;
  if (known) return *known;
  Tokens result = newList();
  if (++depth_ > kDeepestNesting) {
    failAtLimit("macro calls nest past the limit of " + std::to_string(kDeepestNesting) + " levels");
  }
  const size_t outerFloor = std::exchange(floor_, contexts_.size());
  contexts_.push_back({call.argument(index)});
  for (Token token = next(); !token.isEnd(); token = next()) result.push_back(token);
  while (contexts_.size() > floor_) leaveContext();
  floor_ = outerFloor;
  --depth_;
  return known.emplace(std::move(result));
}

Tokens Expander::substitute(Call& call) {
  const Macro& macro = call.macro;
  const int rest = macro.variadic ? static_cast<int>(macro.parameters) - 1 : -1;
  const Tokens resolved = macro.hasOptionalParts
                              ? withOptionalParts(macro.body, !expandedArgument(call, rest).empty())
                              : Tokens();
  const Tokens& body = macro.hasOptionalParts ? resolved : macro.body;

  Tokens result = newList();
  bool paste = false;
  for (size_t at = 0; at < body.size() && fault_.empty(); ++at) {
    const Token& token = body[at];
    const bool isLast = at + 1 == body.size();
    if (token.is("##") && !result.empty()) {
      paste = true;
      continue;
    }
    if (token.is("#") && !isLast && body[at + 1].parameter >= 0) {
      const Token quoted = stringify(call.argument(body[++at].parameter));
      append(result, {&quoted, 1}, paste, token.spaceBefore);
    } else if (token.parameter >= 0) {
      const std::span<const Token> written = call.argument(token.parameter);
      const bool asWritten = paste || (!isLast && body[at + 1].is("##"));
      // GNU: in ", ## __VA_ARGS__" nothing is pasted, and the comma goes if there are no arguments.
      if (paste && token.parameter == rest && result.back().is(",")) {
        if (written.empty()) result.pop_back();
        paste = false;
      }
      append(result, asWritten ? written : expandedArgument(call, token.parameter), paste, token.spaceBefore);
    } else if (paste) {
      append(result, {&token, 1}, paste, token.spaceBefore);
    } else {
      result.push_back(token);
    }
    paste = false;
  }
  std::erase_if(result, [](const Token& token) { return token.isEnd(); });
  return result;
}

// An empty piece leaves a placemarker, so that a following ## does not reach past it.
void Expander::append(Tokens& result, std::span<const Token> piece, bool paste, bool spaceBefore) {
  if (!charge(piece.size())) return;
  if (piece.empty()) {
    if (!paste) result.emplace_back();
    return;
  }
  if (!paste) {
    result.push_back(piece.front());
    result.back().spaceBefore = spaceBefore;
  } else if (!piece.front().isEnd()) {
    const Token left = result.back();
    result.pop_back();
    const size_t first = result.size();
    std::string_view joined = keep(std::string(left.text).append(piece.front().text));
    for (Token token = takeToken(joined); !token.isEnd(); token = takeToken(joined)) result.push_back(token);
    result[first].spaceBefore = left.spaceBefore;
    result[first].undecided = left.undecided || piece.front().undecided;
  }
  result.insert(result.end(), piece.begin() + 1, piece.end());
}

Token Expander::stringify(std::span<const Token> tokens) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (!charge(token.text.size() / 2)) break;
    if (token.spaceBefore && text.size() > 1) text += ' ';
    const bool isLiteral = token.kind == Token::Kind::String || token.kind == Token::Kind::Character;
    for (const char c : token.text) {
      if (isLiteral && (c == '"' || c == '\\')) text += '\\';
      text += c;
    }
  }
  return {keep(text + '"'), Token::Kind::String};
}

std::optional<HeaderName> Expander::nextHeaderName() {
  // What stands between brackets in the directive itself is a name, not macros.
  const Token* first = peek();
  const bool isWrittenOut = first != nullptr && first->is("<") && contexts_.size() == 1;
  const Token opening = next();
  if (opening.text.size() > 2 && opening.text.starts_with('"') && opening.text.ends_with('"')) {
    return HeaderName{std::string(opening.text.substr(1, opening.text.size() - 2)), false};
  }
  if (!opening.is("<")) return std::nullopt;
  std::string name;
  for (;;) {
    const Token token = isWrittenOut ? nextUnexpanded() : next();
    if (token.isEnd() || (token.is(">") && name.empty())) return std::nullopt;
    if (token.is(">")) return HeaderName{std::move(name), true};
    if (token.spaceBefore && !name.empty()) name += ' ';
    name += token.text;
  }
}

}  // namespace sugi::includes
