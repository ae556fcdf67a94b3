#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <taut/core/errors.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace taut::testing {

/// Fails on the first sign that differs, and shows its points.
template <coordinate T>
void require_signs(const test_batch<T>& tests, const std::vector<sign>& got,
                   const std::vector<sign>& want) {
  REQUIRE(got.size() == want.size());
  const auto i = static_cast<std::size_t>(std::ranges::mismatch(got, want).in1 - got.begin());
  if (i < got.size()) {
    CAPTURE(i, tests.a[i], tests.b[i], tests.c[i]);
    REQUIRE(got[i] == want[i]);
  }
}

inline bool within_ulps(double got, double want) {
  constexpr double ulps = 4;
  return got == want ||
         (std::isfinite(want) && std::fabs(got - want) <= ulps * std::fmax(want * 0x1p-53, 5e-324));
}

inline bool agrees(const hull2& got, const hull2& want) {
  return got.indices == want.indices && got.dimension == want.dimension &&
         within_ulps(got.area, want.area) && within_ulps(got.perimeter, want.perimeter);
}

/// f(executor, place, fetch) for each memory that the executor under test takes: place(vector)
/// gives an array there, and fetch(array) a vector again.
template <class F>
void in_each_memory(F f) {
  const auto same = [](const auto& values) { return values; };
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& device = subject::current().device();
    f(device, same, same);
    f(
        device, [&](const auto& values) { return device_buffer{device, values}; },
        [](const auto& buffer) { return buffer.to_host(); });
  } else {
    cpu host;
    f(host, same, same);
  }
}

/// For CHECK_THROWS_WITH.
inline auto contains(const std::string& words) {
  return Catch::Matchers::Predicate<std::string>(
      [words](const std::string& text) { return text.find(words) != std::string::npos; }, words);
}

/// The index in the invalid_input that `call` throws, if it throws one with an index.
template <class Call>
std::optional<std::uint64_t> rejected_index(Call call) {
  try {
    call();
  } catch (const invalid_input& fault) {
    CHECK(std::string{fault.what()}.find(std::to_string(fault.index().value_or(0))) !=
          std::string::npos);
    return fault.index();
  }
  return std::nullopt;
}

}  // namespace taut::testing
