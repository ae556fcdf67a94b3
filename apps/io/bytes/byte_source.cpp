#include "io/bytes/byte_source.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/bytes/file_error.hpp"

namespace taut::io {
namespace {

constexpr std::size_t page_bytes = 4096;

/// A buffer grows by at most this much before the bytes to fill it have come.
constexpr std::size_t growth_bytes = std::size_t{1} << 20;

}  // namespace

class byte_source::descriptor {
 public:
  explicit descriptor(const std::string& path)
      : number_{path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)} {
    if (number_ < 0) {
      throw file_error{path, "cannot open: {}", system_reason()};
    }
  }
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;

  ~descriptor() {
    if (mapping_ != MAP_FAILED) {
      munmap(mapping_, mapped_bytes_);
    }
    close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

  /// The whole file, which has this size; or null.
  char* mapping(std::size_t bytes) {
    std::call_once(mapped_, [&] {
      mapped_bytes_ = bytes;
      mapping_ = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, number_, 0);
    });
    return mapping_ == MAP_FAILED ? nullptr : static_cast<char*>(mapping_);
  }

 private:
  int number_;
  std::once_flag mapped_;
  void* mapping_ = MAP_FAILED;
  std::size_t mapped_bytes_ = 0;
};

byte_source::byte_source(const std::string& path) : name_{path == "-" ? standard_input : path} {
  const auto file = std::make_shared<descriptor>(path);
  struct stat status{};
  const off_t start = lseek(file->number(), 0, SEEK_CUR);
  // The files of /proc and /sys state sizes of 0 or a page, whatever they hold.
  if (fstat(file->number(), &status) == 0 && S_ISREG(status.st_mode) && start >= 0 &&
      status.st_size > start && (status.st_blocks > 0 || status.st_size != page_bytes)) {
    size_ = progress_->total = status.st_size - start;
    file_ = start == 0 ? file : nullptr;
    lseek(file->number(), 0, SEEK_END);  // Standard input is used up, as a pipe would be.
  } else if (S_ISFIFO(status.st_mode)) {
    fcntl(file->number(), F_SETPIPE_SZ, int{growth_bytes});  // If refused, reading is just slower.
  }
  read_some_ = [file, start, name = name_, stream = !size_](std::uint64_t offset,
                                                            std::span<char> buffer) {
    while (true) {
      const ssize_t count = stream ? read(file->number(), buffer.data(), buffer.size())
                                   : pread(file->number(), buffer.data(), buffer.size(),
                                           start + static_cast<off_t>(offset));
      if (count > 0 || (count == 0 && stream)) {
        return static_cast<std::size_t>(count);
      }
      if (count == 0 || errno != EINTR) {
        throw file_error{name, "cannot read: {}",
                         count == 0 ? "the file shrank while it was read" : system_reason()};
      }
    }
  };
}

byte_source::byte_source(std::string name, std::string bytes) : name_{std::move(name)} {
  hold(std::move(bytes));
}

void byte_source::hold(std::string bytes) {
  size_ = progress_->total = position_ + bytes.size();
  read_some_ = [first = position_, held = std::make_shared<std::string>(std::move(bytes))](
                   std::uint64_t offset, std::span<char> buffer) {
    return held->copy(buffer.data(), buffer.size(), offset - first);
  };
}

std::size_t byte_source::fill(std::uint64_t offset, std::span<char> buffer) {
  if (size_) {
    buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), *size_ - offset));
  }
  std::size_t filled = 0;
  while (filled < buffer.size() && !ended_) {
    const std::size_t count = read_some_(offset + filled, buffer.subspan(filled));
    ended_ = count == 0;
    filled += count;
  }
  return filled;
}

void byte_source::append(std::uint64_t offset, std::size_t count, std::string& bytes) {
  for (std::size_t step = 0, got = 0; count > 0 && got == step; count -= got, offset += got) {
    const std::size_t before = bytes.size();
    step = std::min({count, growth_bytes, size_ ? *size_ - offset + 1 : count});
    bytes.resize(before + step);
    got = fill(offset, std::span{bytes}.subspan(before));
    bytes.resize(before + got);
  }
}

std::string_view byte_source::peek(std::size_t count) {
  if (const std::size_t known = ahead_.size() - ahead_first_; known < count && !ended_) {
    ahead_.erase(0, std::exchange(ahead_first_, 0));
    append(position_ + known, std::max(count - known, page_bytes), ahead_);
  }
  return std::string_view{ahead_}.substr(ahead_first_, count);
}

std::uint64_t byte_source::skip(std::uint64_t count) {
  const std::uint64_t start = position_;
  for (std::uint64_t step = 1; count > 0 && step > 0; count -= step) {
    step = size_ ? std::min(count, *size_ - position_)
                 : peek(std::min<std::uint64_t>(count, growth_bytes)).size();
    ahead_first_ += std::min<std::uint64_t>(step, ahead_.size() - ahead_first_);
    position_ += step;
  }
  if (progress_->total == size_.value_or(0)) {  // Or else the source behind a decoder reports.
    progress_->done.store(position_, std::memory_order_relaxed);
  }
  return position_ - start;
}

void byte_source::take(std::size_t count, byte_block& block) {
  block.offset = position_;
  block.size = 0;
  block.held.clear();
  extend(count, block);
}

void byte_source::extend(std::size_t count, byte_block& block) {
  if (size_) {
    block.size += skip(count);
    return;
  }
  const std::size_t known = std::min(count, ahead_.size() - ahead_first_);
  block.held.append(ahead_, ahead_first_, known);
  skip(known);
  append(position_, count - known, block.held);
  block.size = block.held.size();
  position_ = block.offset + block.size;
}

std::string_view byte_source::load(const byte_block& block, std::size_t first, std::size_t count,
                                   std::string& room) const {
  if (!size_) {
    return std::string_view{block.held}.substr(first, count);
  }
  room.resize(std::max(room.size(), count));
  for (std::size_t filled = 0; filled < count;) {
    filled += read_some_(block.offset + first + filled, {room.data() + filled, count - filled});
  }
  return {room.data(), count};
}

// Asking for the pages beforehand makes a fault of the disk an error here, and not a signal later.
std::shared_ptr<const char> byte_source::map(const byte_block& block) const {
  constexpr int populate_for_reading = 22;  // MADV_POPULATE_READ, of Linux 5.14.
  char* const all = file_ ? file_->mapping(size_.value_or(0)) : nullptr;
  if (all == nullptr) {
    return nullptr;
  }
  const std::size_t lead = block.offset % sysconf(_SC_PAGESIZE);
  const auto advise = [first = all + block.offset - lead, size = block.size + lead](int advice) {
    return madvise(first, size, advice) == 0;
  };
  if (!advise(populate_for_reading)) {
    return nullptr;
  }
  return {all + block.offset, [advise](const char* /*bytes*/) { advise(MADV_DONTNEED); }};
}

void byte_source::seek(std::uint64_t position) {
  ahead_first_ = ahead_.size();
  position_ = 0;
  skip(position);
}

void byte_source::hold_in_memory() {
  if (!size_) {
    std::string bytes = ahead_.substr(std::exchange(ahead_first_, ahead_.size()));
    append(position_, std::string::npos, bytes);
    ended_ = false;
    hold(std::move(bytes));
  }
}

void byte_source::pass_through(decoder decode) {
  const auto inner = std::make_shared<byte_source>(std::move(*this));
  *this = byte_source{inner->name_, {}};
  size_.reset();
  progress_ = inner->progress_;
  read_some_ = [inner, decode = std::move(decode)](std::uint64_t /*offset*/,
                                                   std::span<char> buffer) {
    return decode(*inner, buffer);
  };
}

}  // namespace taut::io
