#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include <exception>
#include <iostream>
#include <string>

#include <taut/core/errors.hpp>

#include "support/subject.hpp"

namespace {

#if __has_include(<catch2/catch_all.hpp>)
using Catch::Clara::Opt;
#else
using Catch::clara::Opt;
#endif

}  // namespace

int main(int argc, char** argv) try {
  Catch::Session runner;
  std::string backend = "cpu";
  bool brief = false;
  runner.cli(runner.cli() | Opt(backend, "cpu|gpu|test")["--backend"]("the back end under test") |
             Opt(brief)["--brief"]("fewer cases of each kind, for racecheck"));
  if (const int status = runner.applyCommandLine(argc, argv); status != 0) {
    return status;
  }
  try {
    const taut::testing::subject subject{backend, brief};
    if (runner.configData().testsOrTags.empty() && backend != "gpu") {
      runner.configData().testsOrTags = {"~[gpu]"};
    }
    return runner.run() == 0 ? 0 : 1;
  } catch (const taut::device_error& absence) {
    std::cout << "skipped: " << absence.what() << '\n';
    return std::string{absence.what()}.starts_with("no GPU") ? taut::testing::subject::skipped : 1;
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
