#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <taut/core/detail/scratch.hpp>

namespace taut::detail {

/// Host scratch memory that is kept between calls, because touching fresh pages costs more than
/// most passes over them. It holds at most twice the peak use.
class block_cache final : public scratch_source {
 public:
  void* acquire(std::size_t bytes) override;
  void release(void* data, std::size_t bytes) noexcept override;

  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

  /// Frees the idle blocks and restarts the peak.
  void clear();

 private:
  struct deleter {
    void operator()(void* data) const noexcept;
  };
  struct block {
    std::unique_ptr<void, deleter> data;
    std::size_t bytes = 0;
    bool idle = true;
  };

  block& add_block(std::size_t bytes);
  void free_idle_blocks_beyond(std::size_t held_limit);

  std::vector<block> blocks_;  // Oldest first.
  std::size_t used_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace taut::detail
