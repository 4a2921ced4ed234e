#include "api/guard.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "parse/like/positions.hpp"

namespace sugi::api {

void checkSize(std::string_view text, const Limits& limits) {
  // Offsets have 32 bits, and decoding may treble the size.
  const std::int64_t most = std::min<std::int64_t>(limits.inputBytes, 1 << 30);
  if (std::cmp_greater(text.size(), most)) throw Refusal(beyondLimit(most, "bytes of input", "inputBytes"));
}

void reportCurrentException(Reporter& reporter) {
  try {
    throw;
  } catch (const parse::UnusableDrawing& refusal) {
    reporter.setSource(refusal.source.get());
    reporter.error(refusal.message, refusal.at);
    reporter.setSource(nullptr);
  } catch (const Refusal& refusal) {
    reporter.error(refusal.message, refusal.at);
  } catch (const std::bad_alloc&) {
    reporter.error(kOutOfMemory);
  } catch (const std::exception& exception) {
    reporter.error(exception.what());
  } catch (...) {
    reporter.error("a callback threw an exception");
  }
}

}  // namespace sugi::api
