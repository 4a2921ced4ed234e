// What the C API's files share.
#pragma once

#include <type_traits>

#include "sugi/sugi.h"
#include "sugi/sugi.hpp"

namespace sugi::api {

constexpr int kFailure = -1;

// Diagnostics in the form that C reads. They hold pointers to their own strings, so they are never copied.
class CDiagnostics {
 public:
  CDiagnostics() = default;
  CDiagnostics(const CDiagnostics&) = delete;
  CDiagnostics& operator=(const CDiagnostics&) = delete;

  void assign(Diagnostics diagnostics);
  [[nodiscard]] const sugi_diagnostic* at(std::size_t index) const {
    return index < views_.size() ? &views_[index] : nullptr;
  }

 private:
  Diagnostics diagnostics_;
  std::vector<std::string> texts_;
  std::vector<sugi_diagnostic> views_;
};

// Runs `work`; if it throws, the result is null or kFailure.
template <class Work>
auto contained(Work work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    if constexpr (std::is_pointer_v<decltype(work())>) {
      return nullptr;
    } else {
      return kFailure;
    }
  }
}

// Applies `change` to a handle, which may be null. Gives what it returns, or else 0.
template <class Handle, class Change>
int changed(Handle* handle, Change change) noexcept {
  if (handle == nullptr) return kFailure;
  return contained([&] {
    if constexpr (std::is_void_v<decltype(change())>) {
      change();
      return 0;
    } else {
      return static_cast<int>(change());
    }
  });
}

inline const char* orEmpty(const char* text) { return text != nullptr ? text : ""; }

inline Attribute attributeOf(const char* name, const char* value, int form) {
  return {name, orEmpty(value), form != SUGI_ESCAPED && form != SUGI_LITERAL, form == SUGI_LITERAL};
}

inline std::string_view bytesAt(const void* bytes, std::size_t size) {
  return bytes != nullptr ? std::string_view(static_cast<const char*>(bytes), size) : std::string_view();
}

}  // namespace sugi::api

struct sugi_drawing {
  explicit sugi_drawing(sugi::Drawing made) : drawing(std::move(made)) {
    diagnostics.assign(drawing.diagnostics());
  }

  sugi::Drawing drawing;
  sugi::api::CDiagnostics diagnostics;
};

struct sugi_options {
  sugi::Options options;
  sugi::api::CDiagnostics fontFault;
};
