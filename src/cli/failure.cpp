#include "cli/failure.hpp"

#include <new>

#include "cli/system.hpp"

namespace sugi::cli {

int reportingFaults(int failed, const std::function<int()>& command) {
  try {
    return command();
  } catch (const Failure& failure) {
    printMessage("Error: " + failure.message + '\n');
  } catch (const std::bad_alloc&) {
    printMessage("Error: out of memory\n");
  } catch (const std::exception& exception) {
    printMessage(std::string("Error: ") + exception.what() + '\n');
  }
  return failed;
}

}  // namespace sugi::cli
