#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include <taut/core/detail/compiler.hpp>

namespace taut {

/// The base of every exception that taut throws.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The arguments break the call's contract: a NaN, say, or lengths that differ.
class invalid_input : public error {
 public:
  explicit invalid_input(const std::string& what, std::optional<std::uint64_t> index = {})
      : error{what}, index_{index} {}

  /// The first offending element, where the fault lies in one.
  [[nodiscard]] std::optional<std::uint64_t> index() const noexcept { return index_; }

 private:
  std::optional<std::uint64_t> index_;
};

/// A value or a result does not fit the type that is to hold it.
class overflow_error : public invalid_input {
 public:
  using invalid_input::invalid_input;
};

/// Host or device memory ran out. The input is intact and the executor still works.
class out_of_memory : public error {
 public:
  using error::error;
};

/// There is no usable GPU, or CUDA reported a failure.
class device_error : public error {
 public:
  using error::error;
};

}  // namespace taut
