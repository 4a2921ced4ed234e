#include "includes/project/database.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "includes/paths.hpp"
#include "includes/project/sources.hpp"

namespace sugi::includes {
namespace {

using Json = nlohmann::json;

const std::string& textField(const Json& entry, const std::string& name) {
  const auto field = entry.find(name);
  if (field == entry.end() || !field->is_string()) throw Refusal("has no string \"" + name + '"');
  return field->get_ref<const std::string&>();
}

CompileCommand readCommand(const Json& entry, std::string_view databaseFolder) {
  CompileCommand command;
  command.folder = joinPath(databaseFolder, withForwardSlashes(textField(entry, "directory")));
  command.file = joinPath(command.folder, withForwardSlashes(textField(entry, "file")));
  const auto arguments = entry.find("arguments");
  if (arguments == entry.end() || arguments->is_null()) {
    if (!entry.contains("command")) throw Refusal(R"(has neither "arguments" nor "command")");
    command.arguments = splitCommand(textField(entry, "command"), command.folder);
    return command;
  }
  for (const Json& argument : *arguments) {
    if (!arguments->is_array() || !argument.is_string())
      throw Refusal(R"(has "arguments" that are no list of strings)");
    command.arguments.push_back(argument.get_ref<const std::string&>());
  }
  return command;
}

Diagnostic describeJsonError(const Json::parse_error& error, std::string_view text) {
  const std::string_view before = text.substr(0, std::max<size_t>(error.byte, 1) - 1);
  std::string_view cause = error.what();
  if (const size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
  return {
      .message = "the database is not valid JSON: " + std::string(cause.substr(0, cause.find("; last read"))),
      .line = static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
      .column = static_cast<int>(utf8::length(before.substr(before.rfind('\n') + 1))) + 1};
}

}  // namespace

std::vector<CompileCommand> readDatabase(const std::string& path, Sources& sources) {
  const auto refuse = [&](Diagnostic error) {
    error.file = relativeTo(path, sources.root());
    sources.report(std::move(error));
    return std::vector<CompileCommand>();
  };
  const std::optional<std::string> bytes = sources.read(path);
  if (!bytes) return refuse({.message = "cannot read the compilation database"});
  const std::string text = utf8::repaired(*bytes);

  std::vector<CompileCommand> commands;
  try {
    const Json entries = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    if (!entries.is_array()) return refuse({.message = "the database is not a list of commands"});
    if (entries.empty()) return refuse({.message = "the database holds no commands"});
    for (const Json& entry : entries) commands.push_back(readCommand(entry, folderOf(path)));
  } catch (const Json::parse_error& error) {
    return refuse(describeJsonError(error, text));
  } catch (const Json::out_of_range&) {
    return refuse({.message = "the database holds a number that is too large"});
  } catch (const Refusal& refusal) {
    return refuse(
        {.message = "entry " + std::to_string(commands.size() + 1) + " of the database " + refusal.message});
  }
  return commands;
}

}  // namespace sugi::includes
