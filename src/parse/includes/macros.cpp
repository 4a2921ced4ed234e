#include "parse/includes/macros.hpp"

#include <utility>

namespace sugi::includes {
namespace {

/// Mixed by SplitMix64's finaliser, so that sums of these do not cancel.
uint64_t fingerprintOf(const Directive* definition) {
  if (definition == nullptr) return 0;
  uint64_t bits = definition->definitionHash;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

void MacroTable::set(const Directive& naming, const Directive* definition) {
  if (naming.name.empty()) return;
  if (2 * used_ >= slots_.size()) grow();
  Entry& entry = slotFor(naming.name, naming.nameHash);
  if (entry.name.empty()) {
    entry = {naming.name, naming.nameHash};
    ++used_;
  }
  fingerprint_ += fingerprintOf(definition) - fingerprintOf(entry.definition);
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
  const std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(4 * slots_.size()));
  for (const Entry& entry : old) {
    if (!entry.name.empty()) slotFor(entry.name, entry.hash) = entry;
  }
}

}  // namespace sugi::includes
