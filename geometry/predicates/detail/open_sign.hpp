#pragma once

#include <taut/core/sign.hpp>

namespace taut::detail {

/// What a batch's first pass writes in place of a sign that it leaves to a later one.
constexpr auto open_sign = static_cast<sign>(2);

}  // namespace taut::detail
