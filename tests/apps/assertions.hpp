// Catch2, version 2 or 3, without the library's headers.
#pragma once

#include <string>

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <fmt/core.h>

namespace taut::testing {

/// What --backend names.
const std::string& backend_under_test();

}  // namespace taut::testing
