#pragma once

#include <concepts>

#include <taut/core/detail/compiler.hpp>

namespace taut {

/// A number type that a polynomial can be evaluated in.
template <class Num>
concept ring = requires(const Num& a, const Num& b) {
  { a + b } -> std::convertible_to<Num>;
  { a - b } -> std::convertible_to<Num>;
  { a * b } -> std::convertible_to<Num>;
};

}  // namespace taut
