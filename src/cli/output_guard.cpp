#include "cli/output_guard.hpp"

#include "cli/failure.hpp"
#include "cli/system.hpp"

namespace sugi::cli {

void OutputGuard::protect(const std::string& path) {
  if (std::string identity = identityOf(path); !identity.empty())
    inputs_.try_emplace(std::move(identity), path);
}

void OutputGuard::check(const std::string& path) const {
  if (!inputs_.empty() && path != kStandardStream) check(path, identityOf(path));
}

void OutputGuard::check(const std::string& path, const std::string& identity) const {
  const auto input = inputs_.find(identity);
  if (input == inputs_.end()) return;
  const std::string name = input->second == kStandardStream ? "<stdin>" : input->second;
  throw Failure{"the output " + path + " would replace the input " + name + "; give it another name"};
}

// The place finds two names of a file that is yet to be made; the identity, hard links and names that differ
// in case alone.
void OutputGuard::claim(const std::string& path, const std::string& contents) {
  const std::string place = placeOf(path);
  if (place.empty()) return;
  if (const auto known = claims_.find(place); known != claims_.end() && known->second == contents) return;
  const std::string identity = identityOf(path);
  check(path, identity);
  for (const std::string& key : {place, identity}) {
    if (!key.empty() && claims_.try_emplace(key, contents).first->second != contents)
      throw Failure{"two outputs would be written to " + path + "; give one of them another name"};
  }
}

}  // namespace sugi::cli
