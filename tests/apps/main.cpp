#include <taut/core/gpu.hpp>

#include "apps/assertions.hpp"
#include "support/runner.hpp"

namespace {

std::string& chosen_backend() {
  static std::string name;
  return name;
}

}  // namespace

const std::string& taut::testing::backend_under_test() {
  return chosen_backend();
}

int main(int argc, char** argv) {
  return taut::testing::run_tests(argc, argv, [](const std::string& backend, bool /*brief*/) {
    chosen_backend() = backend;
    return backend == "gpu" ? std::make_shared<taut::gpu>() : nullptr;
  });
}
