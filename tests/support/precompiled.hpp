// The other libraries' headers that most tests include, compiled once. Catch2 may be 2 or 3.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <functional>
#include <random>
#include <ranges>

#include <fmt/ranges.h>
#include <boost/multiprecision/cpp_int.hpp>
