#include "formats/output_file.hpp"

#include <atomic>
#include <system_error>

#include <unistd.h>

#include "formats/file_error.hpp"
#include "formats/letter_case.hpp"

namespace taut::formats {

namespace fs = std::filesystem;

output_file::output_file(const std::string& path)
    : name_{path == "-" ? "standard output" : path},
      target_{path},
      file_{path == "-" ? stdout : nullptr} {}

output_file::~output_file() {
  if (file_ != nullptr && file_ != stdout) {
    static_cast<void>(std::fclose(file_));
  }
  if (!temporary_.empty()) {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
  }
}

void output_file::open() {
  std::error_code ignored;
  const fs::file_status existing = fs::status(target_, ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    file_ = std::fopen(target_.c_str(), "wb");  // A device or a pipe cannot be replaced.
  } else if (!fs::exists(existing) || access(target_.c_str(), W_OK) == 0) {
    if (fs::exists(existing)) {
      target_ = fs::canonical(target_);  // Through a link, not over it.
    }
    static std::atomic<unsigned> opened = 0;
    const fs::path temporary =
        target_.parent_path() / fmt::format(".taut-{}-{}.tmp", getpid(), opened++);
    file_ = std::fopen(temporary.c_str(), "wbx");
    temporary_ = file_ != nullptr ? temporary : fs::path{};
  }
  if (file_ == nullptr) {
    fail();
  }
  if (fs::is_regular_file(existing)) {
    fs::permissions(temporary_, existing.permissions(), ignored);
  }
}

void output_file::flush() {
  if (file_ == nullptr) {
    open();
  }
  if (std::fwrite(pending_.data(), 1, pending_.size(), file_) != pending_.size()) {
    fail();
  }
  pending_.clear();
}

void output_file::commit() {
  flush();
  if (file_ == stdout ? std::fflush(file_) != 0 : std::fclose(std::exchange(file_, nullptr)) != 0) {
    fail();
  }
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  temporary_.clear();
}

void output_file::fail() const {
  throw file_error{name_, "cannot write: {}", system_reason()};
}

std::string extension_of(const std::string& path) {
  return lower_case(fs::path{path}.extension().string());
}

}  // namespace taut::formats
