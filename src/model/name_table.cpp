#include "model/name_table.hpp"

#include <algorithm>
#include <cstring>

namespace sugi::model {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

std::uint32_t hashOfName(std::uint64_t scope, std::string_view name) {
  std::uint64_t hash = mixed(name.size(), scope);
  std::uint64_t word = 0;
  for (; name.size() > sizeof word; name.remove_prefix(sizeof word)) {
    std::memcpy(&word, name.data(), sizeof word);
    hash = mixed(hash, word);
  }
  for (const char byte : name) word = word << 8 | static_cast<unsigned char>(byte);
  return static_cast<std::uint32_t>(mixed(mixed(hash, word), 0));
}

}  // namespace

int NameTable::intern(std::uint64_t scope, std::string_view name, int fresh) {
  if (2 * entries_.size() >= slots_.size()) grow();
  const std::uint32_t hash = hashOfName(scope, name);
  Slot& slot = slots_[slotFor(scope, name, hash)];
  if (slot.entry != kAbsent) return entries_[slot.entry].number;
  slot = {hash, static_cast<int>(entries_.size())};
  entries_.push_back({scope, name, fresh});
  return fresh;
}

int NameTable::find(std::uint64_t scope, std::string_view name) const {
  if (slots_.empty()) return kAbsent;
  const Slot& slot = slots_[slotFor(scope, name, hashOfName(scope, name))];
  return slot.entry == kAbsent ? kAbsent : entries_[slot.entry].number;
}

std::size_t NameTable::slotFor(std::uint64_t scope, std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.entry == kAbsent) return at;
    if (slot.hash == hash && entries_[slot.entry].name == name && entries_[slot.entry].scope == scope)
      return at;
  }
}

void NameTable::grow() {
  constexpr std::size_t kFewestSlots = 64;
  std::vector<Slot> slots(std::max(kFewestSlots, 4 * slots_.size()));
  const std::size_t mask = slots.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.entry == kAbsent) continue;
    std::size_t at = slot.hash & mask;
    while (slots[at].entry != kAbsent) at = (at + 1) & mask;
    slots[at] = slot;
  }
  slots_ = std::move(slots);
  entries_.reserve(slots_.size() / 2);
}

}  // namespace sugi::model
