// Conditionals of which more than one branch may be the compiler's.
//
// Each such branch is run from the same macros, and undone at its end. At the #endif, a macro is what any of
// the branches may have made of it: the join of constant propagation (Kildall, "A unified approach to global
// program optimization", 1973).
#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "includes/preprocessor/macros.hpp"

namespace sugi::includes {

class UndecidedBranches {
 public:
  // A definition that a macro may have, and when. The condition is empty for one from outside all branches.
  struct Candidate {
    const Directive* definition = nullptr;
    std::string_view condition;
  };

  explicit UndecidedBranches(MacroTable& macros) : macros_(macros) {}

  // Every change of a macro goes through here.
  void set(const Directive& naming, const MacroState& state);

  // `depth` tells the open files apart.
  void openConditional(size_t depth);
  // `isCertain`: it is taken whenever none before it is.
  void openBranch(const Directive& branch, bool isCertain);
  // Whether the branch that is running ends at this directive of this open file.
  bool branchEndsAt(size_t depth, uint32_t index) const;
  // False if no later branch can be taken.
  bool closeBranch();
  void closeConditional();

  bool isRunning() const { return !open_.empty(); }
  bool isRunningIn(size_t depth) const { return isRunning() && open_.back().depth == depth; }

  // The undecided conditions around the running directive in its own file. Empty if there are none.
  std::string condition(size_t depth) const;

  // Names the branch that is running. Whatever happened in it is certain until it is closed.
  size_t scope() const { return open_.empty() ? 0 : open_.back().scope; }
  bool isOpen(size_t scope) const { return scopes_[scope].isOpen; }

  std::vector<Candidate> candidatesFor(std::string_view name) const;

  // From now on, what a branch does to a macro stays possible in the next. That decides less, but a header
  // need no longer be read again for each branch.
  void stopUndoing() { undoes_ = false; }
  bool undoes() const { return undoes_; }

  // The number of changes that were undone or merged since the last call.
  int64_t takeWork();

 private:
  struct Change {
    const Directive* naming = nullptr;
    MacroState before;
  };

  struct Outcome {
    const Directive* naming = nullptr;
    MacroState state;  // merged over the branches that changed it
    int branches = 0;
    int lastBranch = 0;
  };

  struct Conditional {
    size_t depth = 0;
    size_t firstChange = 0;
    const Directive* branch = nullptr;
    size_t scope = 0;
    int branches = 0;
    bool isExhaustive = false;
    std::string noneBefore{};  // the condition that no earlier branch is taken
    std::unordered_map<std::string_view, Outcome> outcomes{};
  };

  struct Scope {
    std::string condition;
    bool isOpen = true;
  };

  void assume(const Directive& branch, bool holds);

  MacroTable& macros_;
  std::vector<Conditional> open_;
  std::vector<Change> changes_;
  std::deque<Scope> scopes_ = std::deque<Scope>(1);  // the first stands for all that is certain
  std::unordered_map<std::string_view, std::map<std::string_view, Candidate>>
      candidates_;  // by name and text
  bool undoes_ = true;
  int64_t work_ = 0;
};

}  // namespace sugi::includes
