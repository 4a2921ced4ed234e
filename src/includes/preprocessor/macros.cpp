#include "includes/preprocessor/macros.hpp"

#include <map>
#include <utility>

#include "base/random.hpp"

namespace sugi::includes {
namespace {

// Well mixed, so that sums of these do not cancel.
uint64_t fingerprintOf(const Directive* definition) {
  return definition == nullptr ? 0 : Random(definition->definitionHash).next();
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

void MacroTable::set(const Directive& naming, const Directive* definition) {
  if (naming.name.empty()) return;
  if (2 * used_ >= slots_.size()) grow();
  Entry& entry = slotFor(naming.name, naming.nameHash);
  if (entry.name.empty()) {
    entry.name = naming.name;
    entry.hash = naming.nameHash;
    ++used_;
  }
  fingerprint_ += fingerprintOf(definition) - fingerprintOf(entry.definition);
  if (entry.definition != definition) entry.parsed.reset();
  entry.definition = definition;
}

MacroTable::Entry* MacroTable::find(std::string_view name, uint64_t hash) {
  Entry& entry = slotFor(name, hash);
  return entry.definition != nullptr ? &entry : nullptr;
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
