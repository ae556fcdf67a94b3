// The bytes of a file, a pipe or a string, read from front to back.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace taut::io {

/// A run of a source's bytes. Those of a file stay there until some thread loads them.
struct byte_block {
  std::uint64_t offset = 0;
  std::size_t size = 0;
  std::string held;  ///< The bytes themselves, if they came from a stream.
};

/// How far reading has come in the file as it is stored. Any thread may look.
struct read_progress {
  std::atomic<std::uint64_t> done = 0;
  std::uint64_t total = 0;  ///< 0 for a stream.
};

/// Failures throw file_error. No call allocates much more than the source really holds.
class byte_source {
 public:
  /// Fills some of the buffer with what it makes of the source's bytes. Returns 0 only at the end.
  using decoder = std::function<std::size_t(byte_source&, std::span<char>)>;

  /// A file, or standard input for "-".
  explicit byte_source(const std::string& path);
  byte_source(std::string name, std::string bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] const read_progress& progress() const { return *progress_; }

  /// Whether another reader that opens `name` gets the same bytes.
  [[nodiscard]] bool is_named_file() const { return file_ && name_ != standard_input; }

  /// For such a reader.
  void show_progress(double share) {
    progress_->done = static_cast<std::uint64_t>(share * static_cast<double>(progress_->total));
  }

  /// Known unless this is a stream, which can be read only once and in order.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

  /// The next `count` bytes, or all that are left. They are valid until the next call.
  std::string_view peek(std::size_t count);

  /// Returns the number passed, which is less only at the end.
  std::uint64_t skip(std::uint64_t count);

  /// Passes the next `count` bytes, or all that are left, and makes them `block`.
  void take(std::size_t count, byte_block& block);

  /// The same, but adds them to the block taken last.
  void extend(std::size_t count, byte_block& block);

  /// `count` of the block's bytes, from its `first`, perhaps in `room`. Any thread may call it.
  [[nodiscard]] std::string_view load(const byte_block& block, std::size_t first, std::size_t count,
                                      std::string& room) const;

  /// The block's bytes where the system caches them, with no copy; or null where that cannot be.
  /// They count towards the process's memory only while the pointer lives. For any thread.
  [[nodiscard]] std::shared_ptr<const char> map(const byte_block& block) const;

  /// Requires a size.
  void seek(std::uint64_t position);

  /// Reads the rest of a stream into memory, so that it has a size. Positions stay as they are.
  void hold_in_memory();

  /// From here on, this is the stream that `decode` makes of the rest.
  void pass_through(decoder decode);

 private:
  /// Fills the buffer from `offset`, which a stream ignores, or else gives fewer at the end.
  std::size_t fill(std::uint64_t offset, std::span<char> buffer);
  void append(std::uint64_t offset, std::size_t count, std::string& bytes);
  void hold(std::string bytes);

  static constexpr const char* standard_input = "standard input";

  class descriptor;

  std::string name_;
  std::shared_ptr<descriptor> file_;  ///< Only that of a file with a size.
  std::optional<std::uint64_t> size_;
  std::function<std::size_t(std::uint64_t, std::span<char>)> read_some_;
  std::shared_ptr<read_progress> progress_ = std::make_shared<read_progress>();
  std::uint64_t position_ = 0;
  std::string ahead_;  ///< From `ahead_first_` on, the bytes at the position.
  std::size_t ahead_first_ = 0;
  bool ended_ = false;
};

}  // namespace taut::io
