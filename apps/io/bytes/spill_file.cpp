#include "io/bytes/spill_file.hpp"

#include <cstdlib>
#include <filesystem>

#include <unistd.h>

#include "io/bytes/file_error.hpp"

namespace taut::io {

void spill_file::add(std::string_view bytes) {
  if (!stream_.is_open()) {
    std::string path = std::filesystem::path{folder_} / ".taut-XXXXXX";
    if (const int descriptor = mkstemp(path.data()); descriptor >= 0) {
      stream_.open(path, std::ios::binary | std::ios::in | std::ios::out);
      unlink(path.c_str());
      close(descriptor);
    }
  }
  stream_.seekp(offsets_.back());
  stream_ << bytes << std::flush;
  require_sound();
  offsets_.push_back(offsets_.back() + std::ssize(bytes));
}

std::string spill_file::at(std::size_t number) {
  std::string bytes(offsets_.at(number + 1) - offsets_[number], '\0');
  stream_.seekg(offsets_[number]);
  stream_.read(bytes.data(), std::ssize(bytes));
  require_sound();
  return bytes;
}

void spill_file::require_sound() const {
  if (!stream_) {
    throw file_error{folder_.empty() ? "." : folder_,
                     "cannot keep the points that exceed the memory here: {}", system_reason()};
  }
}

}  // namespace taut::io
