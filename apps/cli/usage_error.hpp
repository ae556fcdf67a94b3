#pragma once

#include <stdexcept>

namespace taut::cli {

/// The arguments make no sense together.
class usage_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace taut::cli
