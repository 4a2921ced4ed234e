#include "includes/preprocessor/condition.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "includes/preprocessor/platform_macros.hpp"

namespace sugi::includes {
namespace {

// Arithmetic is done on unsigned bits, so that overflow wraps and is never undefined.
struct Value {
  uint64_t bits = 0;
  bool isUnsigned = false;
  bool undecided = false;

  bool isTrue() const { return !undecided && bits != 0; }
  bool isFalse() const { return !undecided && bits == 0; }
  int64_t asSigned() const { return static_cast<int64_t>(bits); }
  bool isNegative() const { return !isUnsigned && asSigned() < 0; }
};

constexpr Value kUndecided{.undecided = true};

Value truth(bool holds) { return {holds ? 1U : 0U}; }
Value truth(Truth holds) { return holds == Truth::Undecided ? kUndecided : truth(holds == Truth::True); }

constexpr std::pair<std::string_view, int> kPrecedences[] = {
    {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
    {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10},
};

constexpr std::pair<std::string_view, std::string_view> kOperatorWords[] = {
    {"and", "&&"},  {"or", "||"}, {"not", "!"},   {"bitand", "&"},
    {"bitor", "|"}, {"xor", "^"}, {"compl", "~"}, {"not_eq", "!="},
};

// Zero for what is no binary operator.
int precedenceOf(const Token& token) {
  for (const auto& [spelling, precedence] : kPrecedences) {
    if (token.is(spelling)) return precedence;
  }
  return 0;
}

// Takes the digits off the front of `text`.
uint64_t takeDigits(std::string_view& text, unsigned base) {
  uint64_t value = 0;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] == '\'') continue;
    const auto digit = static_cast<unsigned>(ascii::hexValue(text[0]));
    if (digit >= base) break;
    value = value * base + digit;
  }
  return value;
}

std::optional<Value> integerValue(std::string_view text) {
  unsigned base = text[0] == '0' ? 8 : 10;
  const int marker = base == 8 && text.size() > 2 ? ascii::lower(text[1]) : 0;
  if (marker == 'x' || marker == 'b') {
    base = marker == 'x' ? 16 : 2;
    text.remove_prefix(2);
  }
  const uint64_t bits = takeDigits(text, base);
  if (text.ends_with("i64")) text.remove_suffix(3);
  if (text.find_first_not_of("uUlLzZ") != std::string_view::npos) return std::nullopt;
  const bool tooLargeForSigned = bits > static_cast<uint64_t>(std::numeric_limits<int64_t>::max());
  return Value{bits, tooLargeForSigned || text.find_first_of("uU") != std::string_view::npos};
}

std::optional<Value> characterValue(std::string_view text) {
  const bool isPlain = text.starts_with('\'');
  text.remove_prefix(text.find('\'') + 1);
  if (text.size() < 2 || !text.ends_with('\'')) return std::nullopt;
  text.remove_suffix(1);
  uint64_t bits = static_cast<unsigned char>(text[0]);
  if (text[0] == '\\' && text.size() > 1) {
    const char escape = text[1];
    const size_t named = std::string_view("abtnvfr").find(escape);
    text.remove_prefix(ascii::isDigit(escape) ? 1 : 2);
    if (ascii::isDigit(escape) || escape == 'x' || escape == 'u' || escape == 'U') {
      bits = takeDigits(text, ascii::isDigit(escape) ? 8 : 16);
    } else {
      bits = named != std::string_view::npos ? '\a' + named : static_cast<unsigned char>(escape);
    }
  }
  if (isPlain && bits >= 0x80 && bits <= 0xff) bits -= 0x100;  // char is taken to be signed
  return Value{bits};
}

Value shift(Value value, Value amount, bool left) {
  if (amount.isNegative()) return shift(value, {0 - amount.bits, true}, !left);
  const uint64_t fill = !left && value.isNegative() ? ~uint64_t{0} : 0;
  if (amount.bits >= 64) return {fill, value.isUnsigned};
  return {left ? value.bits << amount.bits : ((value.bits ^ fill) >> amount.bits) ^ fill, value.isUnsigned};
}

uint64_t quotient(Value a, Value b) {
  if (b.bits == 0) return 0;
  if (a.isUnsigned || b.isUnsigned) return a.bits / b.bits;
  return b.asSigned() == -1 ? 0 - a.bits : static_cast<uint64_t>(a.asSigned() / b.asSigned());
}

Value applyOperator(std::string_view op, Value a, Value b) {
  if (op == "||" && (a.isTrue() || b.isTrue())) return truth(true);
  if (op == "&&" && (a.isFalse() || b.isFalse())) return truth(false);
  if (a.undecided || b.undecided) return kUndecided;
  const bool isUnsigned = a.isUnsigned || b.isUnsigned;
  const bool less = isUnsigned ? a.bits < b.bits : a.asSigned() < b.asSigned();
  const bool equal = a.bits == b.bits;
  if (op == "||" || op == "&&") return truth(op == "&&");
  if (op == "==") return truth(equal);
  if (op == "!=") return truth(!equal);
  if (op == "<") return truth(less);
  if (op == ">") return truth(!less && !equal);
  if (op == "<=") return truth(less || equal);
  if (op == ">=") return truth(!less);
  if (op == "<<" || op == ">>") return shift(a, b, op == "<<");
  switch (op[0]) {
    case '|': return {a.bits | b.bits, isUnsigned};
    case '^': return {a.bits ^ b.bits, isUnsigned};
    case '&': return {a.bits & b.bits, isUnsigned};
    case '+': return {a.bits + b.bits, isUnsigned};
    case '-': return {a.bits - b.bits, isUnsigned};
    case '*': return {a.bits * b.bits, isUnsigned};
    case '/': return {quotient(a, b), isUnsigned};
    default: return {a.bits - quotient(a, b) * b.bits, isUnsigned};
  }
}

// In each rule, `live` is false within an operand that short-circuiting skips.
class ConditionParser {
 public:
  ConditionParser(Expander& input, MacroTable& macros, ConditionHost& host)
      : input_(input), macros_(macros), host_(host) {}

  Verdict evaluate() {
    advance();
    const Value value = sequence(true);
    if (!token_.isEnd()) unexpected();
    // An undecided name may stand for an operator, or for nothing, so it excuses a fault.
    if (!input_.fault().empty())
      return {input_.firstUndecided().empty() ? Truth::False : Truth::Undecided, {}};
    if (value.undecided) return {Truth::Undecided, {}};
    return {value.isTrue() ? Truth::True : Truth::False, std::move(unknownMacro_)};
  }

 private:
  void advance() {
    token_ = input_.next();
    if (token_.kind != Token::Kind::Name) return;
    for (const auto& [word, spelling] : kOperatorWords) {
      if (token_.is(word)) token_ = {spelling, Token::Kind::Punctuator};
    }
  }

  bool accept(std::string_view text) {
    if (!token_.is(text)) return false;
    advance();
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) unexpected();
  }

  Value unexpected() {
    constexpr size_t kLongestQuote = 40;
    return fail(token_.isEnd() ? "it ends too soon"
                               : "unexpected '" + std::string(token_.text.substr(0, kLongestQuote)) + "'");
  }

  Value fail(std::string reason) {
    input_.fail(std::move(reason));
    token_ = {};
    return {};
  }

  // Every cycle in the grammar passes through here.
  Value nested(Value (ConditionParser::*rule)(bool), bool live) {
    if (depth_ == kDeepestNesting) {
      input_.failAtLimit("it nests past the limit of " + std::to_string(kDeepestNesting) + " levels");
      token_ = {};
      return {};
    }
    ++depth_;
    const Value value = (this->*rule)(live);
    --depth_;
    return value;
  }

  Value sequence(bool live) {
    Value value = choice(live);
    while (accept(",")) value = choice(live);
    return value;
  }

  Value choice(bool live) {
    const Value test = binary(1, live);
    if (!accept("?")) return test;
    const Value yes = nested(&ConditionParser::sequence, live && !test.isFalse());
    expect(":");
    const Value no = nested(&ConditionParser::choice, live && !test.isTrue());
    const Value chosen = test.isTrue() ? yes : no;
    return {chosen.bits, yes.isUnsigned || no.isUnsigned, test.undecided || chosen.undecided};
  }

  Value binary(int weakest, bool live) {
    Value left = unary(live);
    for (int precedence = precedenceOf(token_); precedence >= weakest; precedence = precedenceOf(token_)) {
      const std::string_view op = token_.text;
      advance();
      const bool decided = (op == "&&" && left.isFalse()) || (op == "||" && left.isTrue());
      const Value right = binary(precedence + 1, live && !decided);
      if (live && right.isFalse() && (op == "/" || op == "%")) return fail("it divides by zero");
      left = applyOperator(op, left, right);
    }
    return left;
  }

  Value unary(bool live) {
    if (!token_.is("!") && !token_.is("-") && !token_.is("+") && !token_.is("~")) return primary(live);
    const char op = token_.text[0];
    advance();
    const Value value = nested(&ConditionParser::unary, live);
    if (value.undecided) return value;
    if (op == '!') return truth(value.bits == 0);
    return op == '+' ? value : Value{op == '-' ? 0 - value.bits : ~value.bits, value.isUnsigned};
  }

  Value primary(bool live) {
    if (accept("(")) {
      const Value value = nested(&ConditionParser::sequence, live);
      expect(")");
      return value;
    }
    if (token_.is("defined")) return defined();
    if (token_.is("__has_include") || token_.is("__has_include_next")) return hasInclude(live);
    if (token_.kind == Token::Kind::Name || token_.undecided) return leftoverName(live);

    std::optional<Value> value;
    if (token_.kind == Token::Kind::Number) value = integerValue(token_.text);
    if (token_.kind == Token::Kind::Character) value = characterValue(token_.text);
    if (!value) return unexpected();
    advance();
    return *value;
  }

  Value defined() {
    token_ = input_.nextUnexpanded();
    const bool bracketed = token_.is("(");
    if (bracketed) token_ = input_.nextUnexpanded();
    if (token_.kind != Token::Kind::Name) return unexpected();
    const Truth holds = isDefined(macros_, token_.text, token_.hash);
    advance();
    if (bracketed) expect(")");
    return truth(holds);
  }

  Value hasInclude(bool live) {
    const bool next = token_.text.ends_with("next");
    advance();
    if (!token_.is("(")) return unexpected();
    const std::optional<HeaderName> header = input_.nextHeaderName();
    if (!header) return fail("__has_include needs \"name\" or <name>");
    advance();
    expect(")");
    return live ? truth(host_.hasInclude(*header, next)) : Value();
  }

  // A name that is no macro is 0. So is a call of one, which a compiler would refuse; but headers are often
  // read here without the files that prepare for them, and the rest of the condition may still decide.
  Value leftoverName(bool live) {
    const Token name = token_;
    advance();
    if (!token_.is("("))
      return name.undecided ? kUndecided : truth(name.is("true") && host_.hasTrueKeyword());
    std::string argument;
    for (int open = 1; open > 0;) {
      token_ = input_.nextUnexpanded();
      if (token_.isEnd()) return unexpected();
      open += token_.nesting();
      if (open > 0) argument += token_.text;
    }
    advance();
    if (name.undecided) return kUndecided;
    if (!live) return {};
    if (isCompilerOperator(name.text)) return {host_.ask(name.text, argument)};
    if (unknownMacro_.empty()) unknownMacro_ = name.text;
    return {};
  }

  Expander& input_;
  MacroTable& macros_;
  ConditionHost& host_;
  Token token_;
  int depth_ = 0;
  std::string unknownMacro_;
};

}  // namespace

Truth isDefined(MacroTable& macros, std::string_view name, uint64_t hash) {
  if (name == "__has_include" || name == "__has_include_next" || name == "__FILE__" || name == "__LINE__")
    return Truth::True;
  const MacroState state = macros.stateOf(name, hash);
  if (!state.mayBeDefined) return Truth::False;
  return state.mayBeUndefined ? Truth::Undecided : Truth::True;
}

Verdict evaluateCondition(Expander& input, MacroTable& macros, ConditionHost& host) {
  return ConditionParser(input, macros, host).evaluate();
}

}  // namespace sugi::includes
