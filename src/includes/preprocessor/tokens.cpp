#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {
namespace {

size_t punctuatorLength(std::string_view text) {
  if (text.starts_with("...")) return 3;
  constexpr std::string_view kPairs = "##&&||<<>><=>===!=";
  for (size_t i = 0; i < kPairs.size(); i += 2) {
    if (text.size() > 1 && text[0] == kPairs[i] && text[1] == kPairs[i + 1]) return 2;
  }
  return 1;
}

bool isEncodingPrefix(std::string_view name) {
  return name == "L" || name == "u" || name == "U" || name == "u8";
}

}  // namespace

size_t endOfNumber(std::string_view text, size_t at) {
  for (++at; at < text.size(); ++at) {
    const char c = text[at];
    const char before = ascii::lower(text[at - 1]);
    const bool isExponentSign = (c == '+' || c == '-') && (before == 'e' || before == 'p');
    const bool isSeparator = c == '\'' && at + 1 < text.size() && isNameChar(text[at + 1]);
    if (!isNameChar(c) && c != '.' && !isExponentSign && !isSeparator) break;
  }
  return at;
}

size_t endOfQuoted(std::string_view text, size_t at) {
  const char quote = text[at];
  for (++at; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == quote) return at + 1;
    if (text[at] == '\\' && at + 1 < text.size() && text[at + 1] != '\n') ++at;
  }
  return at;
}

Token takeToken(std::string_view& text) {
  Token token;
  while (!text.empty() && isBlank(text.front())) {
    text.remove_prefix(1);
    token.spaceBefore = true;
  }
  if (text.empty()) return token;

  size_t end = 0;
  if (ascii::isDigit(text[0])) {
    token.kind = Token::Kind::Number;
    end = endOfNumber(text, 0);
  } else {
    while (end < text.size() && isNameChar(text[end])) ++end;
    const char next = end < text.size() ? text[end] : ' ';
    if ((next == '"' || next == '\'') && (end == 0 || isEncodingPrefix(text.substr(0, end)))) {
      token.kind = next == '"' ? Token::Kind::String : Token::Kind::Character;
      end = endOfQuoted(text, end);
    } else if (end > 0) {
      token.kind = Token::Kind::Name;
      token.hash = hashText(text.substr(0, end));
    } else {
      token.kind = Token::Kind::Punctuator;
      end = punctuatorLength(text);
    }
  }
  token.text = text.substr(0, end);
  text.remove_prefix(end);
  return token;
}

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  for (Token token = takeToken(text); !token.isEnd(); token = takeToken(text)) tokens.push_back(token);
  return tokens;
}

}  // namespace sugi::includes
