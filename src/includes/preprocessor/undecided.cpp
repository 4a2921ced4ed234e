#include "includes/preprocessor/undecided.hpp"

#include <algorithm>
#include <utility>

#include "includes/preprocessor/condition_text.hpp"

namespace sugi::includes {

void UndecidedBranches::set(const Directive& naming, const MacroState& state) {
  const MacroState before = macros_.set(naming, state);
  if (open_.empty()) {
    if (!before.isDecided() && state.isDecided()) candidates_.erase(naming.name);
    return;
  }
  changes_.push_back({&naming, before});
  for (const Candidate& each :
       {Candidate{before.definition, {}}, Candidate{state.definition, scopes_[scope()].condition}}) {
    if (each.definition != nullptr) candidates_[naming.name].try_emplace(each.definition->text, each);
  }
}

void UndecidedBranches::openConditional(size_t depth) { open_.push_back({.depth = depth}); }

// Within "#ifndef A", a macro that either has one definition or none is known to have none; and after it, to
// have that one. So "#ifndef A, #define A 1, #endif" gives the same when it may have been run before.
void UndecidedBranches::assume(const Directive& branch, bool holds) {
  if (!branch.opensConditional() || branch.kind == Directive::Kind::If || !undoes_) return;
  const MacroState state = macros_.stateOf(branch.name, branch.nameHash);
  if (state.definition == nullptr) return;
  const bool isDefined = holds == (branch.kind == Directive::Kind::IfDefined);
  set(branch, isDefined ? MacroState::definedAs(state.definition) : MacroState());
}

void UndecidedBranches::openBranch(const Directive& branch, bool isCertain) {
  Conditional& conditional = open_.back();
  conditional.firstChange = changes_.size();
  conditional.branch = &branch;
  conditional.scope = scopes_.size();
  conditional.isExhaustive = isCertain;
  ++conditional.branches;
  scopes_.push_back({conditional.noneBefore});
  if (isCertain) return;
  addCondition(scopes_.back().condition, branch, true);
  addCondition(conditional.noneBefore, branch, false);
  assume(branch, true);
}

bool UndecidedBranches::branchEndsAt(size_t depth, uint32_t index) const {
  return !open_.empty() && open_.back().depth == depth && open_.back().branch->nextBranch == index;
}

bool UndecidedBranches::closeBranch() {
  Conditional& conditional = open_.back();
  for (; changes_.size() > conditional.firstChange; changes_.pop_back(), ++work_) {
    const auto& [naming, before] = changes_.back();
    const MacroState reached = macros_.set(*naming, before);
    Outcome& outcome = conditional.outcomes.try_emplace(naming->name, Outcome{naming, reached}).first->second;
    if (std::exchange(outcome.lastBranch, conditional.branches) == conditional.branches) continue;
    outcome.state = outcome.state.mergedWith(reached);
    ++outcome.branches;
  }
  scopes_[conditional.scope].isOpen = false;
  assume(*conditional.branch, false);
  if (!undoes_) {
    for (const auto& [name, outcome] : conditional.outcomes)
      set(*outcome.naming, outcome.state.mergedWith(macros_.stateOf(name, outcome.naming->nameHash)));
    conditional.outcomes.clear();
  }
  return !conditional.isExhaustive;
}

// Each macro is set by itself, so the order of the outcomes does not show.
void UndecidedBranches::closeConditional() {
  const Conditional conditional = std::move(open_.back());
  open_.pop_back();
  for (const auto& [name, outcome] : conditional.outcomes) {
    const bool inEveryCase = conditional.isExhaustive && outcome.branches == conditional.branches;
    const MacroState unchanged = macros_.stateOf(name, outcome.naming->nameHash);
    set(*outcome.naming, inEveryCase ? outcome.state : outcome.state.mergedWith(unchanged));
    ++work_;
  }
  if (open_.empty()) changes_.clear();
}

std::string UndecidedBranches::condition(size_t depth) const {
  constexpr ptrdiff_t kMostConditions = 40;  // more would not fit
  const auto first = std::partition_point(open_.begin(), open_.end(),
                                          [&](const Conditional& each) { return each.depth < depth; });
  std::string text;
  for (auto at = first; at != open_.end() && at - first < kMostConditions; ++at)
    addCondition(text, scopes_[at->scope].condition);
  return text;
}

std::vector<UndecidedBranches::Candidate> UndecidedBranches::candidatesFor(std::string_view name) const {
  const auto found = candidates_.find(name);
  if (found == candidates_.end()) return {};
  std::vector<Candidate> candidates;
  for (const auto& [text, candidate] : found->second) candidates.push_back(candidate);
  return candidates;
}

int64_t UndecidedBranches::takeWork() { return std::exchange(work_, 0); }

}  // namespace sugi::includes
