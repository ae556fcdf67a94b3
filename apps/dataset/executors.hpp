// Where a front end's work runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <taut/core/memory_space.hpp>

namespace taut::data {

enum class backend_choice : std::uint8_t { automatic, cpu, gpu };

class executors {
 public:
  /// Throws device_error if a GPU is demanded and there is none, so make it before any input is
  /// read. 0 threads means every core.
  explicit executors(backend_choice choice, unsigned threads = 0);

  /// The GPU if it is demanded, or if the choice is ours and some work has repaid starting one.
  any_executor pick(bool repays_start = false);

  /// The same for a hull of so many points, with as many threads as they are worth.
  any_executor for_hull(std::size_t points, int dimension);

  [[nodiscard]] bool on_gpu() const { return device_.has_value(); }

 private:
  bool may_start_;
  cpu host_;
  std::optional<gpu> device_;
};

}  // namespace taut::data
