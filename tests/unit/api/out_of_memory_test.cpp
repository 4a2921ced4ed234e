// Makes each allocation of a drawing fail in turn.
#include <cstdlib>
#include <new>

#include "sugi/sugi.hpp"
#include "support/catch.hpp"

namespace {

struct Shortage {
  long allocationsLeft = -1;  // negative: no shortage is coming
  bool lasts = false;
  bool met = false;
};

thread_local Shortage shortage;

void* allocate(std::size_t bytes) { return std::malloc(bytes > 0 ? bytes : 1); }

}  // namespace

// They are not inlined, or g++ takes the pair for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (shortage.allocationsLeft == 0) {
    shortage.met = true;
    if (!shortage.lasts) shortage.allocationsLeft = -1;
    throw std::bad_alloc();
  }
  if (shortage.allocationsLeft > 0) --shortage.allocationsLeft;
  if (void* memory = allocate(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

TEST_CASE("running out of memory is an error wherever it happens") {
  const char* dot = "digraph { a -> b [label=x color=unknown] }";
  const bool lasts = GENERATE(false, true);
  const bool inTwoSteps = GENERATE(false, true);
  long failures = 0;
  for (;; ++failures) {
    shortage = {failures, lasts};
    const sugi::Output output = inTwoSteps ? sugi::draw(dot).render("svg") : sugi::convert(dot, "svg");
    const bool met = shortage.met;
    shortage = {};
    REQUIRE(output.ok == !met);
    if (!met) break;
    if (!lasts && !inTwoSteps) REQUIRE(output.diagnostics.back().message == "out of memory");
  }
  CHECK(failures > 50);
}
