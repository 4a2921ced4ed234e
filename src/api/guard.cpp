#include "api/guard.hpp"

#include <new>

namespace sugi::api {

void reportCurrentException(Reporter& reporter) {
  try {
    throw;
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
