#pragma once

#include <cstdint>

/// Expands INSTANTIATE(T) for each built-in type of coordinate.
#define TAUT_FOR_EACH_NUMBER_TYPE(INSTANTIATE) \
  INSTANTIATE(double)                          \
  INSTANTIATE(float)                           \
  INSTANTIATE(std::int32_t)                    \
  INSTANTIATE(std::int64_t)
