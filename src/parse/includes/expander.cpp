#include "parse/includes/expander.hpp"

#include <algorithm>
#include <utility>

namespace sugi::includes {

/// One use of a macro.
struct Expander::Call {
  std::string_view name;
  std::vector<std::string_view> parameters;
  bool variadic = false;
  Tokens body;
  std::vector<Tokens> arguments;
  std::vector<std::optional<Tokens>> expanded;

  explicit Call(const Directive& definition) : name(definition.name) {
    std::string_view text = definition.text;
    if (text.starts_with('(')) {
      Token previous;
      for (Token token = takeToken(text); !token.isEnd() && !token.is(")"); token = takeToken(text)) {
        if (token.kind == Token::Kind::Name) parameters.push_back(token.text);
        if (token.is("...") && previous.kind != Token::Kind::Name) parameters.emplace_back("__VA_ARGS__");
        variadic = variadic || token.is("...");
        previous = token;
      }
    }
    body = tokenize(text);
  }

  std::optional<size_t> parameterAt(size_t at) const {
    if (at >= body.size()) return std::nullopt;
    const auto found = std::find(parameters.begin(), parameters.end(), body[at].text);
    return found == parameters.end() ? std::nullopt : std::optional<size_t>(found - parameters.begin());
  }

  bool has(size_t at, std::string_view text) const { return at < body.size() && body[at].is(text); }

  /// Replaces each __VA_OPT__(...) by its contents, or by one placemarker: a token without text.
  void resolveOptionalParts(bool wanted) {
    Tokens resolved;
    for (size_t at = 0; at < body.size(); ++at) {
      if (!has(at, "__VA_OPT__") || !has(at + 1, "(")) {
        resolved.push_back(body[at]);
        continue;
      }
      if (!wanted) resolved.emplace_back();
      int open = 1;
      for (at += 2; at < body.size(); ++at) {
        open += (has(at, "(") ? 1 : 0) - (has(at, ")") ? 1 : 0);
        if (open == 0) break;
        if (wanted) resolved.push_back(body[at]);
      }
    }
    body = std::move(resolved);
  }
};

Expander::Expander(MacroTable& macros, std::string_view text, Place place, int64_t budget)
    : macros_(macros), place_(place), budget_(budget) {
  contexts_.push_back({charge(text.size()) ? tokenize(text) : Tokens()});
}

Expander::~Expander() {
  while (!contexts_.empty()) leaveContext();
}

void Expander::fail(std::string reason) {
  if (fault_.empty()) fault_ = std::move(reason);
}

bool Expander::charge(size_t steps) {
  spent_ += static_cast<int64_t>(steps);
  if (ranOut())
    fail("its macros expand past the limit of " + std::to_string(budget_) + " steps for one directive");
  return fault_.empty();
}

std::string_view Expander::keep(std::string text) {
  charge(text.size());
  return madeText_.emplace_back(std::move(text));
}

void Expander::leaveContext() {
  if (contexts_.back().macro != nullptr) contexts_.back().macro->expanding = false;
  contexts_.pop_back();
}

const Token* Expander::peek() {
  while (fault_.empty()) {
    const Context& context = contexts_.back();
    if (context.at < context.tokens.size()) return &context.tokens[context.at];
    if (contexts_.size() - 1 == floor_) break;
    leaveContext();
  }
  return nullptr;
}

Token Expander::nextUnexpanded() {
  const Token* token = peek();
  if (token == nullptr) return {};
  ++contexts_.back().at;
  return *token;
}

Token Expander::next() {
  for (;;) {
    Token token = nextUnexpanded();
    if (token.kind != Token::Kind::Name || token.frozen) return token;
    MacroTable::Entry* macro = macros_.find(token.text, hashText(token.text));
    if (macro == nullptr) return builtIn(token);
    token.frozen = macro->expanding;
    if (token.frozen || !expand(*macro, token.spaceBefore)) return token;
  }
}

Token Expander::builtIn(Token name) {
  if (name.is("__LINE__")) return {keep(std::to_string(place_.line)), Token::Kind::Number, name.spaceBefore};
  if (name.is("__FILE__"))
    return {keep('"' + std::string(place_.file) + '"'), Token::Kind::String, name.spaceBefore};
  return name;
}

bool Expander::expand(MacroTable::Entry& macro, bool spaceBefore) {
  const Directive& definition = *macro.definition;
  const bool takesArguments = definition.text.starts_with('(');
  if (takesArguments) {
    const Token* following = peek();
    if (following == nullptr || !following->is("(")) return false;
  }
  if (!charge(definition.text.size() + 1)) return true;

  Call call(definition);
  if (takesArguments) readArguments(call);
  if (!charge(call.parameters.size() * call.body.size() / 8)) return true;  // for looking parameters up
  Tokens replacement = substitute(call);
  if (!replacement.empty()) replacement.front().spaceBefore = spaceBefore;
  macro.expanding = true;
  contexts_.push_back({std::move(replacement), 0, &macro});
  return true;
}

void Expander::readArguments(Call& call) {
  nextUnexpanded();
  call.arguments.emplace_back();
  for (int open = 0;;) {
    Token token = nextUnexpanded();
    if (token.isEnd()) return fail("the call of " + std::string(call.name) + " lacks its ')'");
    if (open == 0 && token.is(")")) break;
    open += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
    const bool takesTheRest = call.variadic && call.arguments.size() == call.parameters.size();
    if (open == 0 && token.is(",") && !takesTheRest) {
      call.arguments.emplace_back();
      continue;
    }
    // The list that this name came from may be left before the argument is expanded.
    if (token.kind == Token::Kind::Name) {
      const MacroTable::Entry* macro = macros_.find(token.text, hashText(token.text));
      token.frozen = token.frozen || (macro != nullptr && macro->expanding);
    }
    charge(token.text.size());
    call.arguments.back().push_back(token);
  }
  if (call.parameters.empty() && call.arguments.size() == 1 && call.arguments[0].empty())
    call.arguments.clear();
  if (call.variadic && call.arguments.size() + 1 == call.parameters.size()) call.arguments.emplace_back();
  if (call.arguments.size() != call.parameters.size()) {
    fail(std::string(call.name) + " is given the wrong number of arguments");
  }
  call.expanded.resize(call.arguments.size());
}

const Tokens& Expander::expandedArgument(Call& call, size_t index) {
  std::optional<Tokens>& known = call.expanded[index];
  if (known) return *known;
  Tokens result;
  if (++depth_ > kDeepestNesting) {
    fail("macro calls nest past the limit of " + std::to_string(kDeepestNesting) + " levels");
  }
  const size_t outerFloor = std::exchange(floor_, contexts_.size());
  contexts_.push_back({call.arguments[index]});
  for (Token token = next(); !token.isEnd(); token = next()) result.push_back(token);
  while (contexts_.size() > floor_) leaveContext();
  floor_ = outerFloor;
  --depth_;
  return known.emplace(std::move(result));
}

Tokens Expander::substitute(Call& call) {
  const auto isOptionalPart = [](const Token& token) { return token.is("__VA_OPT__"); };
  if (call.variadic && std::any_of(call.body.begin(), call.body.end(), isOptionalPart)) {
    call.resolveOptionalParts(!expandedArgument(call, call.arguments.size() - 1).empty());
  }

  Tokens result;
  bool paste = false;
  for (size_t at = 0; at < call.body.size() && fault_.empty(); ++at) {
    const Token& token = call.body[at];
    if (token.is("##") && !result.empty()) {
      paste = true;
      continue;
    }
    if (const auto quoted = token.is("#") ? call.parameterAt(at + 1) : std::nullopt) {
      append(result, {stringify(call.arguments[*quoted])}, paste, token.spaceBefore);
      ++at;
    } else if (const auto index = call.parameterAt(at)) {
      const bool asWritten = paste || call.has(at + 1, "##");
      // GNU: in ", ## __VA_ARGS__" nothing is pasted, and the comma goes if there are no arguments.
      if (paste && result.back().is(",") && call.variadic && *index + 1 == call.parameters.size()) {
        if (call.arguments[*index].empty()) result.pop_back();
        paste = false;
      }
      append(result, asWritten ? call.arguments[*index] : expandedArgument(call, *index), paste,
             token.spaceBefore);
    } else if (paste) {
      append(result, {token}, paste, token.spaceBefore);
    } else {
      result.push_back(token);
    }
    paste = false;
  }
  std::erase_if(result, [](const Token& token) { return token.isEnd(); });
  return result;
}

/// An empty piece leaves a placemarker, so that a following ## does not reach past it.
void Expander::append(Tokens& result, const Tokens& piece, bool paste, bool spaceBefore) {
  size_t bytes = 1;
  for (const Token& token : piece) bytes += token.text.size();
  if (!charge(bytes)) return;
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
    for (const Token& token : tokenize(keep(std::string(left.text).append(piece.front().text)))) {
      result.push_back(token);
    }
    result[first].spaceBefore = left.spaceBefore;
  }
  result.insert(result.end(), piece.begin() + 1, piece.end());
}

Token Expander::stringify(const Tokens& tokens) {
  std::string text = "\"";
  for (const Token& token : tokens) {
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
