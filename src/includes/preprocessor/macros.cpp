#include "includes/preprocessor/macros.hpp"

#include <map>
#include <utility>

#include "base/random.hpp"

namespace sugi::includes {
namespace {

// Well mixed, so that sums of these do not cancel.
uint64_t fingerprintOf(uint64_t nameHash, const MacroState& state) {
  if (!state.mayBeDefined) return 0;
  const uint64_t hash = state.definition != nullptr ? state.definition->definitionHash : nameHash;
  return Random(state.mayBeUndefined ? ~hash : hash).next();
}

}  // namespace

Macro::Macro(std::string_view definition) {
  std::map<std::string_view, int> indices;
  if (definition.starts_with('(')) {
    Token previous;
    for (Token token = takeToken(definition); !token.isEnd() && !token.is(")");
         token = takeToken(definition)) {
      const bool isUnnamedRest = token.is("...") && previous.kind != Token::Kind::Name;
      if (token.kind == Token::Kind::Name || isUnnamedRest) {
        indices[isUnnamedRest ? "__VA_ARGS__" : token.text] = static_cast<int>(parameters++);
      }
      variadic = variadic || token.is("...");
      previous = token;
    }
  }
  body = tokenize(definition);
  for (Token& token : body) {
    if (const auto found = indices.find(token.text); found != indices.end()) token.parameter = found->second;
    hasOptionalParts = hasOptionalParts || (variadic && token.is("__VA_OPT__"));
  }
}

MacroState MacroState::mergedWith(const MacroState& other) const {
  const Directive* common = mayBeDefined ? definition : other.definition;
  if (common != nullptr && other.mayBeDefined &&
      (other.definition == nullptr || other.definition->text != common->text)) {
    common = nullptr;
  }
  return {common, mayBeDefined || other.mayBeDefined, mayBeUndefined || other.mayBeUndefined};
}

MacroState MacroTable::set(const Directive& naming, const MacroState& state) {
  if (naming.name.empty()) return {};
  if (2 * used_ >= slots_.size()) grow();
  Entry& entry = slotFor(naming.name, naming.nameHash);
  if (entry.name.empty()) {
    entry.state = stateOf(naming.name, naming.nameHash);
    entry.name = naming.name;
    entry.hash = naming.nameHash;
    ++used_;
  }
  fingerprint_ += fingerprintOf(entry.hash, state) - fingerprintOf(entry.hash, entry.state);
  if (entry.state.definition != state.definition) entry.parsed.reset();
  return std::exchange(entry.state, state);
}

MacroState MacroTable::stateOf(std::string_view name, uint64_t hash) {
  if (uses_ != nullptr) uses_->push_back(hash);
  const Entry& entry = slotFor(name, hash);
  if (!entry.name.empty()) return entry.state;
  return {.mayBeDefined = isUndecided_ != nullptr && isUndecided_(name)};
}

MacroTable::Entry* MacroTable::find(std::string_view name, uint64_t hash) {
  if (uses_ != nullptr) uses_->push_back(hash);
  Entry& entry = slotFor(name, hash);
  return entry.state.definition != nullptr && !entry.state.mayBeUndefined ? &entry : nullptr;
}

MacroTable::Entry& MacroTable::slotFor(std::string_view name, uint64_t hash) {
  for (auto at = static_cast<size_t>(hash ^ (hash >> 32));; ++at) {
    Entry& entry = slots_[at & (slots_.size() - 1)];
    if (entry.name.empty() || (entry.hash == hash && entry.name == name)) return entry;
  }
}

void MacroTable::grow() {
  std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(4 * slots_.size()));
  for (Entry& entry : old) {
    if (entry.name.empty()) continue;
    Entry& slot = slotFor(entry.name, entry.hash);
    slot = std::move(entry);
  }
}

}  // namespace sugi::includes
