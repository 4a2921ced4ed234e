#include "includes/project/known_headers.hpp"

#include <algorithm>

namespace sugi::includes {

void MacroUse::noteChange(uint64_t macro, const SourceFile* file) {
  const SourceFile*& changer = changers.try_emplace(macro, file).first->second;
  if (changer != file) changer = nullptr;
}

std::optional<std::string_view> KnownHeaders::folderOf(const SourceFile& file) {
  const std::lock_guard lock(mutex_);
  const auto found = folders_.find(&file);
  return found == folders_.end() ? std::nullopt : std::optional(found->second);
}

bool KnownHeaders::agreeWith(const IndependentFiles& files) const {
  const auto isChanged = [&](uint64_t macro) { return macros_.changers.contains(macro); };
  const auto decides = [&](const auto& change) { return macros_.deciding.contains(change.first); };
  const auto isShared = [&](const auto& guard) {
    const auto found = macros_.changers.find(guard.first);
    return found != macros_.changers.end() && found->second != guard.second;
  };
  const MacroUse& other = files.macros;
  return std::none_of(other.deciding.begin(), other.deciding.end(), isChanged) &&
         std::none_of(other.changers.begin(), other.changers.end(), decides) &&
         std::none_of(files.guards.begin(), files.guards.end(), isShared);
}

bool KnownHeaders::areIndependentOf(const IndependentFiles& files) {
  const std::lock_guard lock(mutex_);
  return agreeWith(files);
}

void KnownHeaders::add(const IndependentFiles& files) {
  const std::lock_guard lock(mutex_);
  if (!agreeWith(files)) return;
  macros_.deciding.insert(files.macros.deciding.begin(), files.macros.deciding.end());
  for (const auto& [macro, file] : files.macros.changers) macros_.noteChange(macro, file);
  for (const Location& location : files.locations) folders_.emplace(location.file, location.folder);
}

bool Shortcuts::passOver(const Location& location) {
  checkUses();
  const std::optional<std::string_view> folder =
      known_ != nullptr ? known_->folderOf(*location.file) : std::nullopt;
  if (!folder) return false;
  if (*folder == location.folder && !location.system) return passedOver_ = true;
  giveUp();
  return false;
}

void Shortcuts::noteFile(const Location& location, bool behindSystem, const Directives& directives) {
  checkUses();
  for (const Directive& directive : directives.list) {
    if (known_ == nullptr) return;
    if (directive.changesMacro()) noteChange(directive, *location.file);
    if (!directive.isGuard) continue;
    if (files_.macros.changers.contains(directive.nameHash)) giveUp();
    files_.guards.emplace_back(directive.nameHash, location.file);
  }
  if (!behindSystem) files_.locations.push_back(location);
}

void Shortcuts::noteChange(const Directive& directive, const SourceFile& file) {
  if (files_.macros.deciding.contains(directive.nameHash)) giveUp();
  files_.macros.noteChange(directive.nameHash, &file);
}

void Shortcuts::checkUses() {
  for (const uint64_t macro : uses_) {
    if (files_.macros.changers.contains(macro)) giveUp();
    files_.macros.deciding.insert(macro);
  }
  uses_.clear();
}

void Shortcuts::conclude() {
  checkUses();
  if (known_ != nullptr && !known_->areIndependentOf(files_)) giveUp();
}

}  // namespace sugi::includes
