// Catch2's command line and run, compiled once for every test program.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace taut::testing {

/// Makes whatever must live while the tests run. Throws device_error for "gpu" without one.
using set_up_function =
    std::function<std::shared_ptr<void>(const std::string& backend, bool brief)>;

/// Returns the program's exit status: 77, which CTest reports as skipped, for want of a GPU.
int run_tests(int argc, char** argv, const set_up_function& set_up);

}  // namespace taut::testing
