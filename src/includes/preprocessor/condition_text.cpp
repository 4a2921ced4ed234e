#include "includes/preprocessor/condition_text.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {
namespace {

using Kind = Directive::Kind;

constexpr size_t kLongestCondition = 240;  // bytes
constexpr std::string_view kEllipsis = "…";

// With single spaces, since continued lines are often indented.
std::string tidied(std::string_view text) {
  std::string result;
  text = text.substr(0, 4 * kLongestCondition);
  for (Token token = takeToken(text); !token.isEnd(); token = takeToken(text))
    result.append(token.spaceBefore && !result.empty() ? " " : "").append(token.text);
  return result;
}

}  // namespace

void addCondition(std::string& text, std::string_view other) {
  if (other.empty() || text.ends_with(kEllipsis)) return;
  text.append(text.empty() ? "" : " && ").append(other);
  if (text.size() <= kLongestCondition) return;
  size_t end = kLongestCondition;
  while (end > 0 && utf8::isContinuation(text[end])) --end;
  text.replace(end, std::string::npos, kEllipsis);
}

void addCondition(std::string& text, const Directive& branch, bool holds) {
  if (branch.kind == Kind::Else) return;
  if (branch.kind != Kind::If && branch.kind != Kind::ElseIf) {
    const bool asksDefined = branch.kind == Kind::IfDefined || branch.kind == Kind::ElseIfDefined;
    return addCondition(text, std::string(asksDefined == holds ? "defined(" : "!defined(")
                                  .append(branch.name.substr(0, kLongestCondition))
                                  .append(")"));
  }
  const std::string own = tidied(branch.text);
  const bool bindsLoosely = own.find("||") != std::string::npos || own.find('?') != std::string::npos;
  const bool isOneTerm = own.find_first_of("|&^=<>+-*/%? ") == std::string::npos;
  const bool needsBrackets = holds ? bindsLoosely : !isOneTerm;
  addCondition(text, std::string(holds ? "" : "!")
                         .append(needsBrackets ? "(" : "")
                         .append(own)
                         .append(needsBrackets ? ")" : ""));
}

std::string conditionOf(const std::vector<Directive>& list, const Directive& directive) {
  constexpr size_t kMostBranches = 40;  // more would not fit
  std::vector<std::pair<const Directive*, bool>> branches;
  const Directive* inner = &directive;
  for (; inner->parent != kNoBranch && branches.size() < kMostBranches; inner = &list[inner->parent]) {
    if (!list[inner->parent].isGuard)
      branches.emplace_back(&list[inner->parent], !inner->continuesConditional());
  }
  std::string text = inner->parent == kNoBranch ? "" : "...";
  std::reverse(branches.begin(), branches.end());
  for (const auto& [branch, holds] : branches) addCondition(text, *branch, holds);
  if (text.empty() && inner->isGuard) addCondition(text, *inner, true);
  return text;
}

}  // namespace sugi::includes
