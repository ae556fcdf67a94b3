#include "support/runner.hpp"
#include "support/subject.hpp"

int main(int argc, char** argv) {
  return taut::testing::run_tests(argc, argv, [](const std::string& backend, bool brief) {
    return std::make_shared<taut::testing::subject>(backend, brief);
  });
}
