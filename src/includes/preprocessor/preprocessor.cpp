#include "includes/preprocessor/preprocessor.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/diagnostics.hpp"
#include "includes/paths.hpp"
#include "includes/preprocessor/condition.hpp"

namespace sugi::includes {
namespace {

using Kind = Directive::Kind;

constexpr size_t kMostOpenCopies = 200;  // of one file; GCC's limit for all files together
constexpr int64_t kDirectiveShare = 20;  // one directive may take this part of all steps

// In the expander's steps, so that all kinds of work take about as long to reach the limit.
constexpr int64_t kStepsPerDirective = 3;
constexpr int64_t kStepsPerLookup = 32;
constexpr int64_t kStepsPerWarning = 100;

// All that decides what reading a file does.
struct Circumstances {
  uint64_t macros = 0;
  std::string_view folder;
  size_t next = 0;
  bool system = false;

  bool operator==(const Circumstances&) const = default;
};

// What this translation unit has done with a file.
struct Visits {
  const Directives* directives = nullptr;
  bool entered = false;
  bool once = false;
  std::vector<Circumstances> open;
  // Reading it under these changed no macro, so it need not be read under them again.
  std::optional<Circumstances> idle;
};

struct OpenFile {
  Location location;
  Visits* visits = nullptr;
  uint32_t at = 0;
};

std::optional<HeaderName> writtenName(std::string_view text) {
  if (!text.starts_with('<') && !text.starts_with('"')) return std::nullopt;
  const bool angled = text[0] == '<';
  const size_t end = text.find(angled ? '>' : '"', 1);
  if (end == std::string_view::npos || end == 1) return std::nullopt;
  return HeaderName{std::string(text.substr(1, end - 1)), angled};
}

class Preprocessor {
 public:
  Preprocessor(const Configuration& configuration, Sources& sources, HeaderSearch& search,
               PreprocessorSettings settings)
      : configuration_(configuration),
        sources_(sources),
        search_(search),
        settings_(settings),
        stepsLeft_(settings.steps) {}

  std::vector<Inclusion> run(const Location& start) && {
    prelude_ = readDirectives(configuration_.flags.prelude(start.file->path));
    for (const Directive& directive : prelude_.list) changeMacro(directive);
    for (const bool macrosOnly : {true, false}) {
      for (const CompilerFlags::ForcedFile& forced : configuration_.flags.forced) {
        if (forced.macrosOnly == macrosOnly) readForced(forced, start);
      }
    }
    enter(start);
    drain();
    return std::move(inclusions_);
  }

 private:
  void readForced(const CompilerFlags::ForcedFile& forced, const Location& start) {
    const Lookup& lookup =
        search_.find(*configuration_.searchPath, {nullptr, forced.folder}, {forced.name, false}, false);
    Location location = lookup.location;
    // -imacros <(g++ -dM -E ...) names a pipe, which can be read but is not found.
    if (location.file == nullptr)
      location = {&sources_.fileAt(joinPath(forced.folder, forced.name)), forced.folder};
    if (location.file == start.file) return;
    // A database may name a file that only the build makes.
    if (sources_.directivesOf(*location.file) == nullptr && configuration_.file == nullptr) {
      return sources_.report({Severity::Error, "cannot read this file", forced.name});
    }
    if (!forced.macrosOnly) inclusions_.push_back({start.file, lookup.node, 0, lookup.name});
    enter(location);
    drain();
  }

  void drain() {
    while (!stack_.empty()) {
      OpenFile& file = stack_.back();
      const std::vector<Directive>& list = file.visits->directives->list;
      if (file.at == list.size()) {
        leave();
      } else if ((stepsLeft_ -= kStepsPerDirective) < 0) {
        sources_.report({Severity::Error, beyondLimit(settings_.steps, "preprocessing steps", "steps"),
                         std::string(file.location.file->shown), list[file.at].line, list[file.at].column});
        stack_.clear();
      } else {
        execute(list, file.at++);
      }
    }
  }

  void execute(const std::vector<Directive>& list, uint32_t index) {
    const Directive& directive = list[index];
    if (directive.isInclude()) return include(directive);
    if (directive.kind == Kind::Once) stack_.back().visits->once = true;
    if (directive.kind < Kind::Once) return changeMacro(directive);
    if (settings_.allBranches) return;

    // A later branch is only ever reached from the end of the one that was taken.
    const bool choosing = directive.opensConditional();
    if (!choosing && !directive.continuesConditional()) return;
    while (list[index].kind != Kind::EndIf && !(choosing && holds(list[index]))) {
      index = list[index].nextBranch;
      --stepsLeft_;
    }
    stack_.back().at = index + 1;
  }

  void changeMacro(const Directive& directive) {
    if (directive.kind == Kind::Define) {
      macros_.set(directive, &directive);
      if (settings_.allBranches) everyDefinition_.emplace(directive.name, &directive);
    } else if (directive.kind == Kind::Undefine) {
      if (!settings_.allBranches) macros_.set(directive, nullptr);
    } else if (directive.kind == Kind::PushMacro) {
      const MacroTable::Entry* entry = macros_.find(directive.name, directive.nameHash);
      pushed_[directive.name].push_back(entry != nullptr ? entry->definition : nullptr);
    } else if (directive.kind == Kind::PopMacro && !pushed_[directive.name].empty()) {
      macros_.set(directive, pushed_[directive.name].back());
      pushed_[directive.name].pop_back();
    }
  }

  bool holds(const Directive& branch) {
    switch (branch.kind) {
      case Kind::Else: return true;
      case Kind::IfDefined:
      case Kind::ElseIfDefined: return isDefined(macros_, branch.name, branch.nameHash);
      case Kind::IfNotDefined:
      case Kind::ElseIfNotDefined: return !isDefined(macros_, branch.name, branch.nameHash);
      default: return stepsLeft_ >= 0 && evaluate(branch);
    }
  }

  bool evaluate(const Directive& branch) {
    Expander input = expanderFor(branch, branch.text);
    const Verdict verdict = evaluateCondition(input, macros_, [this](const HeaderName& header, bool next) {
      return find(header, next).location.file != nullptr;
    });
    stepsLeft_ -= input.spent();
    // Headers are full of conditions that fail when read out of context. Few of them bear on an include.
    if (!input.fault().empty() && (branch.governsInclude || input.ranOut())) {
      warn(branch, "this condition is taken as false: " + input.fault());
    } else if (!verdict.unknownMacro.empty() && branch.governsInclude) {
      warn(branch,
           "the macro " + sugi::quoted(verdict.unknownMacro) + " is not defined, so its call is taken as 0");
    }
    return verdict.holds;
  }

  Expander expanderFor(const Directive& directive, std::string_view text) {
    return {macros_,
            text,
            {stack_.back().location.file->path, directive.line},
            settings_.steps / kDirectiveShare};
  }

  void include(const Directive& directive) {
    std::vector<HeaderName> headers;
    if (std::optional<HeaderName> header = writtenName(directive.text)) {
      headers.push_back(std::move(*header));
    } else {
      headers = computedNames(directive);
    }
    const Location includer = stack_.back().location;
    std::vector<Location> found;
    for (const HeaderName& header : headers) {
      const Lookup& lookup = find(header, directive.kind == Kind::IncludeNext);
      if (!lookup.doubt.empty()) warn(directive, lookup.doubt);
      // Found by its ending, <zlib.h> in a wrapper called zlib.h would be the wrapper itself.
      const bool isWrapped =
          header.angled && lookup.node == includer.file && configuration_.searchPath->byEnding;
      SourceFile* node = isWrapped ? &sources_.systemHeader(header.name) : lookup.node;
      if (!includer.system) inclusions_.push_back({includer.file, node, directive.line, lookup.name});
      if (lookup.location.file != nullptr && !isWrapped) found.push_back(lookup.location);
    }
    for (const Location& location : found) {
      Visits& visits = visits_[location.file];
      visits.once = visits.once || directive.kind == Kind::Import;
      if (visits.open.size() < kMostOpenCopies) {
        enter(location);
      } else {
        warn(directive,
             "this include nests past the limit of " + std::to_string(kMostOpenCopies) + " levels");
      }
    }
  }

  // One name; but when all branches are followed, one for each definition that the macro has had.
  std::vector<HeaderName> computedNames(const Directive& directive) {
    std::vector<std::string_view> texts;
    for (auto [at, end] = everyDefinition_.equal_range(directive.text); at != end && stepsLeft_-- > 0; ++at) {
      texts.push_back(at->second->text);
    }
    if (texts.empty()) texts.push_back(directive.text);

    std::vector<HeaderName> headers;
    for (size_t i = 0; i < texts.size() && stepsLeft_ >= 0; ++i) {
      Expander input = expanderFor(directive, texts[i]);
      std::optional<HeaderName> header = input.nextHeaderName();
      stepsLeft_ -= input.spent();
      if (header && input.fault().empty()) {
        headers.push_back(std::move(*header));
      } else {
        warn(directive, "cannot follow the include of " + sugi::quoted(directive.text) + ": " +
                            (input.fault().empty() ? "it gives neither \"name\" nor <name>" : input.fault()));
      }
    }
    return headers;
  }

  const Lookup& find(const HeaderName& header, bool next) {
    stepsLeft_ -= kStepsPerLookup + static_cast<int64_t>(header.name.size()) / 4;
    return search_.find(*configuration_.searchPath, stack_.back().location, header, next);
  }

  void enter(const Location& location) {
    Visits& visits = visits_[location.file];
    if (!visits.entered) {
      visits.entered = true;
      visits.directives = sources_.directivesOf(*location.file);
      reportFaults(location, visits.directives);
    } else if (visits.once || settings_.allBranches) {
      return;
    }
    // A file that is already open under the same circumstances would only lead back here for ever.
    const Circumstances now{macros_.fingerprint(), location.folder, location.next, location.system};
    const bool isOpen = std::find(visits.open.begin(), visits.open.end(), now) != visits.open.end();
    stepsLeft_ -= static_cast<int64_t>(visits.open.size()) / 4;
    if (visits.directives == nullptr || isOpen || visits.idle == now) return;
    visits.open.push_back(now);
    stack_.push_back({location, &visits, 0});
  }

  void leave() {
    Visits& visits = *stack_.back().visits;
    if (visits.open.back().macros == macros_.fingerprint()) visits.idle = visits.open.back();
    visits.open.pop_back();
    stack_.pop_back();
  }

  void reportFaults(const Location& location, const Directives* directives) {
    if (location.system || location.file->excluded) return;
    const std::string_view file = location.file->shown;
    if (directives == nullptr)
      return sources_.report({Severity::Warning, "cannot read this file", std::string(file)});
    for (const SourceFault& fault : directives->faults) {
      sources_.report({Severity::Warning, fault.message, std::string(file), fault.line, fault.column});
    }
  }

  void warn(const Directive& directive, std::string message) {
    const Location& location = stack_.back().location;
    if (location.system || location.file->excluded) return;
    stepsLeft_ -= kStepsPerWarning;
    report(directive, std::move(message));
  }

  void report(const Directive& directive, std::string message) {
    sources_.report({Severity::Warning, std::move(message), std::string(stack_.back().location.file->shown),
                     directive.line, directive.column});
  }

  const Configuration& configuration_;
  Sources& sources_;
  HeaderSearch& search_;
  PreprocessorSettings settings_;
  int64_t stepsLeft_;

  Directives prelude_;
  MacroTable macros_;
  std::map<std::string_view, std::vector<const Directive*>> pushed_;
  std::multimap<std::string_view, const Directive*> everyDefinition_;
  std::unordered_map<const SourceFile*, Visits> visits_;
  std::vector<OpenFile> stack_;
  std::vector<Inclusion> inclusions_;
};

}  // namespace

std::vector<Inclusion> preprocess(const Location& start, const Configuration& configuration, Sources& sources,
                                  HeaderSearch& search, PreprocessorSettings settings) {
  return Preprocessor(configuration, sources, search, settings).run(start);
}

}  // namespace sugi::includes
