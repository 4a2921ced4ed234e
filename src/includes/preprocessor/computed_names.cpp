#include "includes/preprocessor/computed_names.hpp"

#include <utility>

#include "includes/preprocessor/condition_text.hpp"

namespace sugi::includes {
namespace {

struct NameSearch {
  // Recurses no deeper than there are tries.
  void expand(const std::string& condition) {
    --triesLeft;
    for (const auto& [definition, when] : nameOrCandidates(condition)) {
      if (triesLeft == 0 || result.metLimit) {
        result.isIncomplete = true;
        return;
      }
      std::string narrower = condition;
      addCondition(narrower, when.empty()
                                 ? std::string(definition->name).append(" is").append(definition->text)
                                 : std::string(when));
      const MacroState before = macros.set(*definition, MacroState::definedAs(definition));
      expand(narrower);
      macros.set(*definition, before);
    }
  }

  // The definitions of the first undecided macro. If there is none, the outcome is added to the result.
  std::vector<UndecidedBranches::Candidate> nameOrCandidates(const std::string& condition) {
    Expander input(macros, text, place, budget);
    std::optional<HeaderName> header = input.nextHeaderName();
    std::vector<UndecidedBranches::Candidate> candidates = undecided.candidatesFor(input.firstUndecided());
    result.spent += input.spent() + static_cast<int64_t>(candidates.size());
    if (!candidates.empty() && !input.metLimit()) return candidates;
    if (header && input.fault().empty()) {
      result.headers.push_back({std::move(*header), condition});
    } else {
      result.fault = input.fault().empty() ? "it gives neither \"name\" nor <name>" : input.fault();
      result.metLimit = input.metLimit();
    }
    return {};
  }

  std::string_view text;
  Expander::Place place;
  MacroTable& macros;
  const UndecidedBranches& undecided;
  int triesLeft = 0;
  int64_t budget = 0;
  ComputedNames result{};
};

}  // namespace

ComputedNames computeNames(std::string_view text, Expander::Place place, MacroTable& macros,
                           const UndecidedBranches& undecided, int tries, int64_t budget) {
  NameSearch search{text, place, macros, undecided, tries, budget};
  search.expand({});
  return std::move(search.result);
}

}  // namespace sugi::includes
