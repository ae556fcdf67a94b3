#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace taut {

namespace detail {
class cpu_backend;
struct executor_access;
}  // namespace detail

/// Runs batched calls on the host's cores and vector units.
///
/// An executor owns scratch memory, which it reuses from call to call. It serves one thread at a
/// time; any number of executors may run at once. One that was moved from can only be assigned
/// to or destroyed.
class cpu {
 public:
  /// Uses at most `threads` threads; 0 means every core that the process may use.
  explicit cpu(unsigned threads = 0);
  cpu(cpu&&) noexcept;
  cpu& operator=(cpu&&) noexcept;
  ~cpu();

  [[nodiscard]] unsigned threads() const;

  /// The most scratch memory in use at one time, in bytes, since construction or release_scratch.
  [[nodiscard]] std::size_t peak_scratch_bytes() const;

  /// Returns the scratch memory to the system.
  void release_scratch();

  /// Has calls run `check` between pieces of their work, from any of their threads. What it throws
  /// ends the call, as running out of memory would. It must be quick.
  void set_interrupt_check(std::function<void()> check);

 private:
  friend struct detail::executor_access;
  std::unique_ptr<detail::cpu_backend> backend_;
};

}  // namespace taut
