#include "includes/preprocessor/preprocessor.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/diagnostics.hpp"
#include "includes/paths.hpp"
#include "includes/preprocessor/computed_names.hpp"
#include "includes/preprocessor/condition.hpp"
#include "includes/preprocessor/condition_text.hpp"
#include "includes/preprocessor/platform_macros.hpp"
#include "includes/preprocessor/undecided.hpp"

namespace sugi::includes {
namespace {

using Kind = Directive::Kind;

constexpr size_t kMostOpenCopies = 200;  // of one file; GCC's limit for all files together
constexpr int64_t kDirectiveShare = 20;  // one directive may take this part of all steps
constexpr int64_t kUndecidedShare = 20;
constexpr int kMostTriesForName = 64;  // combinations of definitions for one include
constexpr int kMostRoundsOfQuestions = 32;

// In the expander's steps, so that all kinds of work take about as long to reach the limit.
constexpr int64_t kStepsPerDirective = 3;
constexpr int64_t kStepsPerLookup = 32;
constexpr int64_t kStepsPerUndecidedBranch = 32;
constexpr int64_t kStepsPerUndoing = 8;
constexpr int64_t kStepsPerWarning = 100;

constexpr Directive definitionOf(std::string_view name, std::string_view text) {
  return {.kind = Kind::Define,
          .name = name,
          .nameHash = hashText(name),
          .definitionHash = ~hashText(name),
          .text = text};
}

// Certain even without a compiler, but for the value of _OPENMP.
constexpr Directive kOpenMp = definitionOf("_OPENMP", "");
constexpr Directive kTrueOfStdbool = definitionOf("true", " 1");

// All that decides what reading a file does.
struct Circumstances {
  uint64_t macros = 0;
  std::string_view folder;
  size_t next = 0;
  bool system = false;
  bool behindSystem = false;

  bool operator==(const Circumstances&) const = default;
};

// What this translation unit has done with a file.
struct Visits {
  const Directives* directives = nullptr;
  Location first;
  bool entered = false;
  bool enteredWithoutUndoing = false;
  // The undecided branch in which it was marked to be read once.
  std::optional<size_t> once;
  std::vector<Circumstances> open;
  // Reading it under these changed no macro, so it need not be read under them again.
  std::optional<Circumstances> idle;
};

struct OpenFile {
  Location location;
  // What stands for it in a graph. For a system header, that is the one through which the project came to it.
  SourceFile* node = nullptr;
  // A system header led here, so nothing is warned of.
  bool behindSystem = false;
  bool hasSystemPragma = false;
  // Tells this reading of the file from others.
  size_t number = 0;
  Visits* visits = nullptr;
  uint32_t at = 0;
};

class Preprocessor final : ConditionHost {
 public:
  // `known` may be null, and then every header is read.
  Preprocessor(const Setup& setup, Sources& sources, HeaderSearch& search, PreprocessorSettings settings,
               KnownHeaders* known)
      : setup_(setup),
        sources_(sources),
        search_(search),
        settings_(settings),
        stepsLeft_(settings.steps),
        shortcuts_(known) {}

  void run(const Location& start) {
    predefine();
    for (const bool macrosOnly : {true, false}) {
      for (const CompilerFlags::ForcedFile& forced : setup_.forced) {
        if (forced.macrosOnly == macrosOnly) readForced(forced, start);
      }
    }
    enter({start, start.file});
    drain();
    shortcuts_.conclude();
  }

  // It passed over a header that it turned out to need.
  bool mustReadAll() const { return shortcuts_.wereWrong(); }

  // Some macro that names an include had too many possible definitions to try.
  bool missedNames() const { return missedNames_ && !metLimit_; }

  // What was taken as 0, since the compiler has not been asked yet.
  const std::set<std::string>& questions() const { return questions_; }

  Unit finish(bool isScan) && {
    for (Diagnostic& diagnostic : diagnostics_) sources_.report(std::move(diagnostic));
    return {std::move(inclusions_), isScan && !metLimit_ ? skippedIncludes() : std::vector<Inclusion>(),
            shortcuts_.take()};
  }

 private:
  // In no particular order.
  std::vector<Inclusion> skippedIncludes() {
    std::vector<Inclusion> skipped;
    for (const auto& [file, visits] : visits_) {
      if (visits.directives == nullptr || visits.first.system) continue;
      for (const Directive& directive : visits.directives->list) {
        if (!directive.isInclude() || directive.parent == kNoBranch || ran_.contains(&directive)) continue;
        const std::optional<HeaderName> header = writtenName(directive.text);
        const Lookup* lookup = header ? &search_.find(*setup_.searchPath, visits.first, *header,
                                                      directive.kind == Kind::IncludeNext)
                                      : nullptr;
        skipped.push_back({visits.first.file,
                           header ? nodeOf(*lookup, *header, file) : &sources_.systemHeader(directive.text),
                           directive.line, header ? std::string_view(lookup->name) : directive.text,
                           sources_.keep(conditionOf(visits.directives->list, directive))});
      }
    }
    return skipped;
  }

  // Found by its ending, <zlib.h> in a wrapper called zlib.h would be the wrapper itself.
  SourceFile* nodeOf(const Lookup& lookup, const HeaderName& header, const SourceFile* includer) {
    const bool isWrapped = header.angled && lookup.node == includer && setup_.searchPath->byEnding;
    return isWrapped ? &sources_.systemHeader(header.name) : lookup.node;
  }

  bool leavesUndecided() const { return setup_.compiler == nullptr && !settings_.assumesNoPlatform; }

  void predefine() {
    if (setup_.compiler == nullptr) {
      if (!settings_.assumesNoPlatform) macros_.setUndecidedNames(isPlatformMacro);
      if (setup_.openMp) macros_.set(kOpenMp, MacroState::definedAs(nullptr));
    } else {
      for (const Directive& directive : setup_.compiler->macros().list) changeMacro(directive);
    }
    for (const Directive& directive : setup_.prelude.list) changeMacro(directive);
  }

  void readForced(const CompilerFlags::ForcedFile& forced, const Location& start) {
    const Lookup& lookup =
        search_.find(*setup_.searchPath, {nullptr, forced.folder}, {forced.name, false}, false);
    Location location = lookup.location;
    // -imacros <(g++ -dM -E ...) names a pipe, which can be read but is not found.
    if (location.file == nullptr)
      location = {&sources_.fileAt(joinPath(forced.folder, forced.name)), forced.folder};
    if (location.file == start.file) return shortcuts_.giveUp();
    // A database may name a file that only the build makes.
    if (sources_.directivesOf(*location.file) == nullptr && !setup_.isFromDatabase)
      return diagnostics_.push_back({Severity::Error, "cannot read this file", forced.name});
    if (!forced.macrosOnly) inclusions_.push_back({start.file, lookup.node, 0, lookup.name});
    enter({location, lookup.node});
    drain();
    // A list of all that one compiler predefines also says what it does not.
    constexpr std::string_view kInEveryDump = "__VERSION__";
    if (!leavesUndecided()) return;
    macros_.noteUsesIn(shortcuts_.uses());
    if (macros_.find(kInEveryDump, hashText(kInEveryDump)) != nullptr)
      macros_.setUndecidedNames(isUnknownToMacroDump);
    macros_.noteUsesIn(nullptr);
  }

  void drain() {
    while (!stack_.empty() && !mustReadAll()) {
      OpenFile& file = stack_.back();
      const std::vector<Directive>& list = file.visits->directives->list;
      if (stepsLeft_ < 0) {
        stopAtLimit(file.at > 0 ? list[file.at - 1] : Directive(),
                    beyondLimit(settings_.steps, "preprocessing steps", "steps"));
        stack_.clear();
      } else if (file.at == list.size()) {
        leave();
      } else {
        stepsLeft_ -= kStepsPerDirective;
        execute(list, file.at++);
      }
    }
  }

  void execute(const std::vector<Directive>& list, uint32_t index) {
    const Directive& directive = list[index];
    if (directive.isInclude()) return include(directive);
    if (directive.changesMacro()) return changeMacro(directive);
    if (directive.kind == Kind::Once) {
      stack_.back().visits->once = undecided_.scope();
    } else if (directive.kind == Kind::SystemHeader) {
      // Compilers ignore it in the file that they are given.
      if (stack_.size() > 1) stack_.back().behindSystem = stack_.back().hasSystemPragma = true;
      shortcuts_.giveUp();
    } else if (!settings_.allBranches) {
      stack_.back().at = branchToRun(list, index) + 1;
    }
  }

  // From an #if, or from the end of a branch: the next branch that may be taken, or else the #endif.
  uint32_t branchToRun(const std::vector<Directive>& list, uint32_t index) {
    bool isUndecided = undecided_.branchEndsAt(stack_.size(), index);
    const bool choosing = isUndecided ? undecided_.closeBranch() : list[index].opensConditional();
    for (; list[index].kind != Kind::EndIf; index = list[index].nextBranch, --stepsLeft_) {
      const Truth truth = choosing ? holds(list[index]) : Truth::False;
      if (truth == Truth::False) continue;
      if (truth == Truth::True && !isUndecided) return index;
      if (!std::exchange(isUndecided, true)) undecided_.openConditional(stack_.size());
      undecided_.openBranch(list[index], truth == Truth::True);
      stepsLeft_ -= kStepsPerUndecidedBranch;
      break;
    }
    if (isUndecided && list[index].kind == Kind::EndIf) undecided_.closeConditional();
    stepsLeft_ -= undecided_.takeWork() * kStepsPerUndoing;
    if (isUndecided && !hasStepsToSpare()) undecided_.stopUndoing();
    return index;
  }

  void changeMacro(const Directive& directive) {
    if (directive.kind == Kind::Define) {
      undecided_.set(directive, MacroState::definedAs(&directive));
      if (settings_.allBranches) everyDefinition_.emplace(directive.name, &directive);
    } else if (directive.kind == Kind::Undefine) {
      if (!settings_.allBranches) undecided_.set(directive, {});
    } else if (directive.kind == Kind::PushMacro) {
      pushed_[directive.name].push_back(macros_.stateOf(directive.name, directive.nameHash));
    } else if (directive.kind == Kind::PopMacro && !pushed_[directive.name].empty()) {
      undecided_.set(directive, pushed_[directive.name].back());
      pushed_[directive.name].pop_back();
    }
  }

  Truth holds(const Directive& branch) {
    // A header that may have been read before is read again, which leaves the same behind in both cases.
    if (branch.isGuard)
      return isDefined(macros_, branch.name, branch.nameHash) == Truth::True ? Truth::False : Truth::True;
    if (branch.kind == Kind::Else) return Truth::True;
    macros_.noteUsesIn(branch.governsInclude ? shortcuts_.uses() : nullptr);
    const bool isExpression = branch.kind == Kind::If || branch.kind == Kind::ElseIf;
    const Truth truth = isExpression ? evaluate(branch) : isDefined(macros_, branch.name, branch.nameHash);
    macros_.noteUsesIn(nullptr);
    const bool isNegated = branch.kind == Kind::IfNotDefined || branch.kind == Kind::ElseIfNotDefined;
    if (!isNegated || truth == Truth::Undecided) return truth;
    return truth == Truth::True ? Truth::False : Truth::True;
  }

  Truth evaluate(const Directive& branch) {
    if (stepsLeft_ < 0) return Truth::False;
    Expander input = expanderFor(branch, branch.text);
    const Verdict verdict = evaluateCondition(input, macros_, *this);
    stepsLeft_ -= input.spent();
    if (input.metLimit()) {
      stopAtLimit(branch, "cannot evaluate this condition: " + input.fault());
    } else if (!branch.governsInclude || verdict.holds == Truth::Undecided) {
      // Headers are full of conditions that fail when read out of context. Few of them bear on an include.
      return verdict.holds;
    } else if (!input.fault().empty()) {
      warn(branch, "this condition is taken as false: " + input.fault());
    } else if (!verdict.unknownMacro.empty()) {
      warn(branch,
           "the macro " + sugi::quoted(verdict.unknownMacro) + " is not defined, so its call is taken as 0");
    }
    return verdict.holds;
  }

  Truth hasInclude(const HeaderName& header, bool next) override {
    if (find(header, next).location.file != nullptr) return Truth::True;
    const bool mayBeSystems = header.angled || next || isStandardHeader(header.name);
    return leavesUndecided() && mayBeSystems ? Truth::Undecided : Truth::False;
  }

  uint64_t ask(std::string_view name, const std::string& argument) override {
    if (setup_.compiler == nullptr) return 0;
    std::string question = std::string(name).append("(").append(argument).append(")");
    const std::optional<uint64_t> answer = setup_.compiler->knownAnswer(question);
    if (!answer) questions_.insert(std::move(question));
    return answer.value_or(0);
  }

  bool hasTrueKeyword() const override { return setup_.hasTrueKeyword; }

  Expander expanderFor(const Directive& directive, std::string_view text) {
    return {macros_,
            text,
            {stack_.back().location.file->path, directive.line},
            settings_.steps / kDirectiveShare};
  }

  void include(const Directive& directive) {
    if (!stack_.back().location.system) ran_.insert(&directive);
    std::vector<OpenFile> found;
    for (const NamedHeader& named : headersOf(directive)) {
      if (std::optional<OpenFile> file = follow(directive, named)) found.push_back(*file);
    }
    for (const OpenFile& file : found) {
      Visits& visits = visits_[file.location.file];
      if (visits.open.size() >= kMostOpenCopies) {
        return stopAtLimit(
            directive, "this include nests past the limit of " + std::to_string(kMostOpenCopies) + " levels");
      }
      if (directive.kind == Kind::Import && visits.entered && !visits.once) visits.once = undecided_.scope();
      enter(file);
      if (directive.kind == Kind::Import && !isReadOnce(visits)) visits.once = undecided_.scope();
    }
  }

  // Notes the inclusion, and returns the file to read if there is one.
  std::optional<OpenFile> follow(const Directive& directive, const NamedHeader& named) {
    const OpenFile& includer = stack_.back();
    const HeaderName& header = named.header;
    const Lookup& lookup = find(header, directive.kind == Kind::IncludeNext);
    SourceFile* node = nodeOf(lookup, header, includer.location.file);
    const bool staysInSystem = includer.location.system && node->system;
    if (!staysInSystem) {
      std::string condition = undecided_.condition(stack_.size());
      addCondition(condition, named.condition);
      stepsLeft_ -= static_cast<int64_t>(condition.size()) / 4;
      if (!lookup.doubt.empty()) warn(directive, lookup.doubt);
      const bool inSystem = includer.location.system;
      const bool isSure =
          condition.empty() && !inSystem && !(settings_.allBranches && isConditional(directive));
      inclusions_.push_back({includer.node, node, inSystem ? 0 : directive.line, lookup.name,
                             sources_.keep(condition), inSystem || includer.hasSystemPragma,
                             isSure && !included_.emplace(includer.number, node).second});
    }
    if (lookup.location.file != nullptr && node == lookup.node)
      return OpenFile{lookup.location, staysInSystem ? includer.node : node, includer.behindSystem};
    if (header.name == "stdbool.h" && !setup_.hasTrueKeyword) {
      changeMacro(kTrueOfStdbool);
      shortcuts_.noteChange(kTrueOfStdbool, *node);
    }
    return std::nullopt;
  }

  bool isConditional(const Directive& directive) const {
    return directive.parent != kNoBranch && !stack_.back().visits->directives->list[directive.parent].isGuard;
  }

  // One name; or, where a macro gives it, one for each definition that the macro may have.
  std::vector<NamedHeader> headersOf(const Directive& directive) {
    if (std::optional<HeaderName> header = writtenName(directive.text)) return {{std::move(*header), {}}};
    std::vector<NamedHeader> headers;
    macros_.noteUsesIn(shortcuts_.uses());
    const auto [first, end] = everyDefinition_.equal_range(directive.text);
    if (first == end) addComputedNames(directive, directive.text, headers);
    for (auto at = first; at != end && stepsLeft_ >= 0; ++at) {
      shortcuts_.giveUp();
      addComputedNames(directive, at->second->text, headers);
    }
    macros_.noteUsesIn(nullptr);
    return headers;
  }

  void addComputedNames(const Directive& directive, std::string_view text,
                        std::vector<NamedHeader>& headers) {
    ComputedNames names =
        computeNames(text, {stack_.back().location.file->path, directive.line}, macros_, undecided_,
                     hasStepsToSpare() ? kMostTriesForName : 1, settings_.steps / kDirectiveShare);
    stepsLeft_ -= names.spent;
    for (NamedHeader& named : names.headers) {
      if (settings_.assumesNoPlatform) addCondition(named.condition, std::string(text).append(" names it"));
      headers.push_back(std::move(named));
    }
    if (names.isIncomplete) {
      missedNames_ = true;
      shortcuts_.giveUp();
    }
    if (names.fault.empty()) return;
    const std::string cause =
        "cannot follow the include of " + sugi::quoted(directive.text) + ": " + names.fault;
    if (names.metLimit) return stopAtLimit(directive, cause);
    if (headers.empty() && !names.isIncomplete) warn(directive, cause);
  }

  // Keeping undecided branches apart is worth a part of all steps.
  bool hasStepsToSpare() const { return settings_.steps - stepsLeft_ <= settings_.steps / kUndecidedShare; }

  const Lookup& find(const HeaderName& header, bool next) {
    stepsLeft_ -= kStepsPerLookup + static_cast<int64_t>(header.name.size()) / 4;
    if (next) shortcuts_.giveUp();
    return search_.find(*setup_.searchPath, stack_.back().location, header, next);
  }

  bool isReadOnce(const Visits& visits) const { return visits.once && undecided_.isOpen(*visits.once); }

  void enter(OpenFile file) {
    const Location& location = file.location;
    file.behindSystem = file.behindSystem || location.system;
    if (shortcuts_.passOver(location)) return;
    Visits& visits = visits_[location.file];
    if (visits.entered && (visits.first.folder != location.folder || visits.first.system != location.system))
      shortcuts_.giveUp();
    if (!visits.entered) {
      visits.entered = true;
      visits.first = location;
      visits.directives = sources_.directivesOf(*location.file);
      if (visits.directives != nullptr) shortcuts_.noteFile(location, file.behindSystem, *visits.directives);
      reportFaults(file, visits.directives);
    } else if (isReadOnce(visits) || settings_.allBranches ||
               (visits.enteredWithoutUndoing && undecided_.isRunning())) {
      return;
    }
    visits.enteredWithoutUndoing = !undecided_.undoes();
    // A file that is already open under the same circumstances would only lead back here for ever.
    const Circumstances now{macros_.fingerprint(), location.folder, location.next, location.system,
                            file.behindSystem};
    const bool isOpen = std::find(visits.open.begin(), visits.open.end(), now) != visits.open.end();
    stepsLeft_ -= static_cast<int64_t>(visits.open.size()) / 4;
    if (visits.directives == nullptr || isOpen || visits.idle == now) return;
    visits.open.push_back(now);
    file.visits = &visits;
    file.number = ++readings_;
    stack_.push_back(file);
  }

  void leave() {
    Visits& visits = *stack_.back().visits;
    if (visits.open.back().macros == macros_.fingerprint()) visits.idle = visits.open.back();
    visits.open.pop_back();
    stack_.pop_back();
  }

  void reportFaults(const OpenFile& file, const Directives* directives) {
    const std::string name(file.location.file->shown);
    if (file.behindSystem || file.location.file->excluded) return;
    if (directives == nullptr)
      return diagnostics_.push_back({Severity::Warning, "cannot read this file", name});
    for (const SourceFault& fault : directives->faults)
      diagnostics_.push_back({Severity::Warning, fault.message, name, fault.line, fault.column});
  }

  // What is wrong in an undecided branch may be right on the platform that it is for.
  void warn(const Directive& directive, std::string message) {
    const OpenFile& file = stack_.back();
    if (settings_.assumesNoPlatform || file.behindSystem || file.location.file->excluded ||
        undecided_.isRunningIn(stack_.size()))
      return;
    report(Severity::Warning, directive, std::move(message));
  }

  // The graph would lack what lies beyond, so this is an error wherever it happens.
  void stopAtLimit(const Directive& directive, std::string message) {
    shortcuts_.giveUp();
    if (!std::exchange(metLimit_, true)) report(Severity::Error, directive, std::move(message));
    stepsLeft_ = -1;
  }

  void report(Severity severity, const Directive& directive, std::string message) {
    stepsLeft_ -= kStepsPerWarning;
    diagnostics_.push_back({severity, std::move(message), std::string(stack_.back().location.file->shown),
                            directive.line, directive.column});
  }

  const Setup& setup_;
  Sources& sources_;
  HeaderSearch& search_;
  PreprocessorSettings settings_;
  int64_t stepsLeft_;
  bool metLimit_ = false;
  bool missedNames_ = false;

  MacroTable macros_;
  UndecidedBranches undecided_{macros_};
  Shortcuts shortcuts_;
  std::map<std::string_view, std::vector<MacroState>> pushed_;
  std::multimap<std::string_view, const Directive*> everyDefinition_;
  std::unordered_map<const SourceFile*, Visits> visits_;
  std::vector<OpenFile> stack_;
  size_t readings_ = 0;
  std::set<std::pair<size_t, const SourceFile*>> included_;  // by each reading
  std::unordered_set<const Directive*> ran_;                 // the includes

  std::vector<Inclusion> inclusions_;
  Diagnostics diagnostics_;
  std::set<std::string> questions_;
};

// In libraries such as Boost.Preprocessor, a name passes through dozens of macros that each have a definition
// for every compiler. One reading in which all is decided finds the header that they agree on.
void addMissing(Unit& unit, const Unit& decided) {
  std::set<std::pair<const SourceFile*, const SourceFile*>> present;
  for (const Inclusion& each : unit.inclusions) present.emplace(each.from, each.to);
  for (const Inclusion& each : decided.inclusions) {
    if (present.emplace(each.from, each.to).second) unit.inclusions.push_back(each);
  }
}

}  // namespace

// Starting a compiler takes longer than reading a unit, so its questions are asked together, and the unit is
// read again with the answers.
Unit preprocess(const Location& start, const Setup& setup, Sources& sources, HeaderSearch& search,
                PreprocessorSettings settings, KnownHeaders* known) {
  KnownHeaders* toPassOver = known;
  for (int round = 0; round < kMostRoundsOfQuestions; ++round) {
    Preprocessor preprocessor(setup, sources, search, settings, toPassOver);
    preprocessor.run(start);
    if (preprocessor.mustReadAll()) {
      toPassOver = nullptr;
    } else if (preprocessor.questions().empty() || !setup.compiler->affirmsAny(preprocessor.questions())) {
      const bool missedNames = preprocessor.missedNames();
      Unit unit = std::move(preprocessor).finish(known != nullptr);
      settings.assumesNoPlatform = true;
      if (missedNames) addMissing(unit, preprocess(start, setup, sources, search, settings, nullptr));
      return unit;
    }
  }
  sources.report({Severity::Error,
                  "its questions to the compiler nest past the limit of " +
                      std::to_string(kMostRoundsOfQuestions) + " levels",
                  std::string(start.file->shown)});
  return {};
}

}  // namespace sugi::includes
