#include "sugi/includes.hpp"

#include "includes/project/project.hpp"

namespace sugi {

struct IncludeProject::State : includes::Project {
  using Project::Project;
};

IncludeProject::IncludeProject(SourceFiles& files, const IncludeOptions& options)
    : state_(std::make_unique<State>(files, options)) {}

IncludeProject::~IncludeProject() = default;

bool IncludeProject::ok() const {
  const Diagnostics all = diagnostics();
  return all.empty() || all.front().severity != Severity::Error;
}

Diagnostics IncludeProject::diagnostics() const { return state_->sources().diagnostics(); }

std::vector<std::string> IncludeProject::inputs() const { return state_->sources().inputs(); }

std::vector<std::string> IncludeProject::sourcesIn(std::string_view folder) {
  return state_->sourcesIn(folder);
}

std::vector<std::string> IncludeProject::sourcesInDatabase() { return state_->sourcesInDatabase(); }

IncludeGraph IncludeProject::includes(const std::vector<std::string>& paths) {
  return state_->includes(paths);
}

void IncludeProject::scan(std::string_view path) { state_->scan(path); }

IncludeGraph IncludeProject::whole() { return state_->whole(); }

IncludeGraph IncludeProject::inactive() { return state_->inactive(); }

std::string_view IncludeProject::pathOf(std::string_view file) {
  const includes::SourceFile* found = state_->sources().findByName(file);
  return found == nullptr ? std::string_view() : found->shown;
}

IncludeGraph IncludeProject::includedBy(const std::vector<std::string>& names) {
  return state_->includedBy(names);
}

std::string IncludeProject::link(std::string_view urlTemplate, std::string_view path) {
  return state_->link(urlTemplate, path);
}

}  // namespace sugi
