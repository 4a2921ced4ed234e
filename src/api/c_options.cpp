// The C API: options and diagnostics.
#include "api/c_handles.hpp"
#include "base/limit_names.hpp"

using sugi::api::changed;
using sugi::api::kFailure;
using sugi::api::orEmpty;

void sugi::api::CDiagnostics::assign(Diagnostics diagnostics) {
  views_.clear();
  texts_.clear();
  diagnostics_ = std::move(diagnostics);
  texts_.reserve(diagnostics_.size());
  for (const Diagnostic& one : diagnostics_) {
    texts_.push_back(describe(one));
    views_.push_back({one.severity == Severity::Error ? 1 : 0, one.line, one.column, one.file.c_str(),
                      one.message.c_str(), texts_.back().c_str()});
  }
}

namespace {

// In the order of the enums of sugi.h.
constexpr sugi::Attributes sugi::Options::*kAttributeFields[] = {
    &sugi::Options::graphAttributes, &sugi::Options::nodeAttributes, &sugi::Options::edgeAttributes};
constexpr bool sugi::Options::*kFlagFields[] = {
    &sugi::Options::overrideAttributes, &sugi::Options::dropScriptUrls, &sugi::Options::invertY,
    &sugi::Options::skipLayout, &sugi::Options::useInstalledFamilies};

template <class Field, std::size_t Count>
bool names(int choice, const Field (&)[Count]) {
  return choice >= 0 && static_cast<std::size_t>(choice) < Count;
}

template <class Signature, class Function, class Adapter>
int setCallback(sugi_options* options, std::function<Signature> sugi::Options::*field, Function function,
                Adapter adapter) {
  return changed(options, [&] {
    options->options.*field = nullptr;
    if (function != nullptr) options->options.*field = adapter;
  });
}

}  // namespace

sugi_options* sugi_options_new() {
  return sugi::api::contained([] { return new sugi_options; });
}

void sugi_options_free(sugi_options* options) { delete options; }

int sugi_options_set_file_name(sugi_options* options, const char* name) {
  return changed(options, [&] { options->options.fileName = orEmpty(name); });
}

int sugi_options_add_attribute(sugi_options* options, sugi_kind kind, const char* name, const char* value,
                               int html) {
  if (name == nullptr || !names(kind, kAttributeFields)) return kFailure;
  return changed(options, [&] {
    (options->options.*kAttributeFields[kind]).push_back(sugi::api::attributeOf(name, value, html));
  });
}

int sugi_options_set_flag(sugi_options* options, sugi_flag flag, int on) {
  if (!names(flag, kFlagFields)) return kFailure;
  return changed(options, [&] { options->options.*kFlagFields[flag] = on != 0; });
}

int sugi_options_set_limit(sugi_options* options, sugi_limit limit, int64_t value) {
  if (value < 0 || !names(limit, sugi::kNamedLimits)) return kFailure;
  return changed(options, [&] { options->options.limits.*sugi::kNamedLimits[limit].field = value; });
}

const char* sugi_limit_name(size_t limit) {
  return limit < std::size(sugi::kNamedLimits) ? sugi::kNamedLimits[limit].name.data() : nullptr;
}

int sugi_options_add_format(sugi_options* options, const char* format) {
  if (format == nullptr) return kFailure;
  return changed(options, [&] { options->options.formats.emplace_back(format); });
}

int sugi_options_set_like(sugi_options* options, const char* earlier, size_t size) {
  return changed(options, [&] { options->options.like = sugi::api::bytesAt(earlier, size); });
}

int sugi_options_set_threads(sugi_options* options, int threads) {
  if (threads < 1) return kFailure;
  return changed(options, [&] { options->options.threads = threads; });
}

const sugi_diagnostic* sugi_options_add_font(sugi_options* options, const void* bytes, size_t size,
                                             const char* file_name) {
  static constexpr sugi_diagnostic kOutOfMemory{1, 0, 0, "", "out of memory", "Error: out of memory\n"};
  const int result = changed(options, [&] {
    const auto fault =
        options->options.fonts.add(std::string(sugi::api::bytesAt(bytes, size)), orEmpty(file_name));
    options->fontFault.assign(fault ? sugi::Diagnostics{*fault} : sugi::Diagnostics{});
  });
  return result == kFailure ? &kOutOfMemory : options->fontFault.at(0);
}

int sugi_options_on_measure(sugi_options* options, sugi_measure_fn measure, void* user) {
  return setCallback(options, &sugi::Options::measureText, measure, [=](const sugi::TextRun& run) {
    const double width = measure(user, std::string(run.text).c_str(), std::string(run.font).c_str(), run.size,
                                 run.bold ? 1 : 0, run.italic ? 1 : 0);
    return width >= 0 ? std::optional(width) : std::nullopt;
  });
}

int sugi_options_on_measure_run(sugi_options* options, sugi_measure_run_fn measure, void* user) {
  return setCallback(options, &sugi::Options::measureText, measure, [=](const sugi::TextRun& run) {
    const std::string text(run.text);
    const std::string font(run.font);
    const std::string family(run.family);
    const sugi_text_run inC{run.size,       text.c_str(),     font.c_str(),
                            family.c_str(), run.bold ? 1 : 0, run.italic ? 1 : 0};
    const double width = measure(user, &inC);
    return width >= 0 ? std::optional(width) : std::nullopt;
  });
}

int sugi_options_on_read(sugi_options* options, sugi_read_fn read, void* user) {
  return setCallback(options, &sugi::Options::readFile, read, [=](std::string_view path) {
    size_t size = 0;
    const void* bytes = read(user, std::string(path).c_str(), &size);
    return bytes != nullptr ? std::optional<std::string>(sugi::api::bytesAt(bytes, size)) : std::nullopt;
  });
}

#ifndef SUGI_BROWSER
int sugi_options_on_installed_fonts(sugi_options* options, sugi_font_path_fn path, sugi_font_bytes_fn bytes,
                                    void* user) {
  const auto list = [=] {
    std::vector<std::string> paths;
    while (const char* next = path(user, paths.size())) paths.emplace_back(next);
    return paths;
  };
  const auto open = [=](const std::string& name) {
    size_t size = 0;
    const void* start = bytes(user, name.c_str(), &size);
    return sugi::FontFile{sugi::api::bytesAt(start, size)};
  };
  return changed(options, [&] {
    options->options.installedFonts = {};
    if (path != nullptr && bytes != nullptr) options->options.installedFonts = {list, open};
  });
}
#endif

int sugi_options_on_cancel(sugi_options* options, sugi_cancel_fn cancel, void* user) {
  return setCallback(options, &sugi::Options::cancelled, cancel, [=] { return cancel(user) != 0; });
}

int sugi_options_on_phase(sugi_options* options, sugi_phase_fn phase, void* user) {
  return setCallback(options, &sugi::Options::phaseDone, phase,
                     [=](std::string_view name) { phase(user, std::string(name).c_str()); });
}
