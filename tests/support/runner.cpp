#include "support/runner.hpp"

#include <exception>
#include <iostream>

#define CATCH_CONFIG_RUNNER
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Clara::Opt;
#else
#include <catch2/catch.hpp>
using Catch::clara::Opt;
#endif

#include <oneapi/tbb/global_control.h>

#include <taut/core/errors.hpp>

namespace taut::testing {

int run_tests(int argc, char** argv, const set_up_function& set_up) try {
#ifdef TAUT_PLAIN_THREADS
  // The tests' own loops use TBB, whose synchronisation ThreadSanitizer cannot see.
  const tbb::global_control serial{tbb::global_control::max_allowed_parallelism, 1};
#endif
  Catch::Session runner;
  std::string backend = "cpu";
  bool brief = false;
  runner.cli(runner.cli() | Opt(backend, "cpu|gpu|test")["--backend"]("the back end under test") |
             Opt(brief)["--brief"]("fewer cases of each kind, for racecheck"));
  if (const int status = runner.applyCommandLine(argc, argv); status != 0) {
    return status;
  }
  try {
    const std::shared_ptr<void> under_test = set_up(backend, brief);
    if (runner.configData().testsOrTags.empty() && backend != "gpu") {
      runner.configData().testsOrTags = {"~[gpu]"};
    }
    return runner.run() == 0 ? 0 : 1;
  } catch (const device_error& absence) {
    std::cout << "skipped: " << absence.what() << '\n';
    return std::string{absence.what()}.starts_with("no GPU") ? 77 : 1;
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}

}  // namespace taut::testing
