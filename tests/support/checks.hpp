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
