#include "io/bytes/output_file.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <filesystem>
#include <system_error>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"

namespace taut::io {

namespace fs = std::filesystem;

namespace {

/// The descriptor by which the process already has that file open, as for /dev/stdout; or -1.
int open_descriptor(const fs::path& path) {
  int numbered = STDOUT_FILENO;
  if (path.parent_path().filename() == "fd") {
    const std::string name = path.filename().string();
    std::from_chars(name.data(), name.data() + name.size(), numbered);
  }
  struct stat named{};
  for (const int descriptor : {numbered, STDERR_FILENO}) {
    if (struct stat held{}; stat(path.c_str(), &named) == 0 && fstat(descriptor, &held) == 0 &&
                            held.st_dev == named.st_dev && held.st_ino == named.st_ino) {
      return descriptor;
    }
  }
  return -1;
}

}  // namespace

output_file::output_file(const std::string& path)
    : name_{path == "-" ? "standard output" : path},
      target_{path},
      file_{path == "-" ? stdout : nullptr} {}

output_file::~output_file() {
  if (file_ != nullptr && file_ != stdout) {
    static_cast<void>(std::fclose(file_));
  }
}

void output_file::open() {
  std::error_code ignored;
  const fs::file_status existing = fs::status(target_, ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    file_ = std::fopen(target_.c_str(), "wb");  // A device or a pipe cannot be replaced.
  } else if (const int descriptor = open_descriptor(target_); descriptor >= 0) {
    file_ = fdopen(dup(descriptor), "wb");  // Nor can a file that others are writing to.
  } else if (!fs::exists(existing) || access(target_.c_str(), W_OK) == 0) {
    if (fs::exists(existing)) {
      target_ = fs::canonical(target_);  // Through a link, not over it.
    }
    static std::atomic<unsigned> opened = 0;
    temporary_.emplace(fs::path{target_}.parent_path() /
                       fmt::format(".taut-{}-{}.tmp", getpid(), opened++));
    file_ = std::fopen(temporary_->path(), "wbx");
  }
  if (file_ == nullptr) {
    fail();
  }
  if (temporary_ && fs::is_regular_file(existing)) {
    fs::permissions(temporary_->path(), existing.permissions(), ignored);
  }
}

void output_file::write(std::string_view bytes) {
  constexpr std::size_t flush_bytes = std::size_t{1} << 16;
  (text_ != nullptr ? *text_ : pending_) += bytes;
  if (pending_.size() >= flush_bytes) {
    flush();
  }
}

std::string output_file::handed_path() {
  std::error_code ignored;
  if (file_ == nullptr &&
      (!fs::exists(target_, ignored) || fs::is_regular_file(target_, ignored))) {
    open();
  }
  if (!temporary_) {
    throw file_error{name_, "this format is written out of order, so it needs a file of its own"};
  }
  return temporary_->path();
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

void output_file::close() {
  flush();
  if (file_ == stdout ? std::fflush(file_) != 0 : std::fclose(std::exchange(file_, nullptr)) != 0) {
    fail();
  }
}

// All are written before any takes its place.
void output_file::commit() {
  std::vector<output_file*> all{this};
  for (output_file& other : others_) {
    all.push_back(&other);
  }
  std::ranges::for_each(all, &output_file::close);
  for (const std::string& extension : outdated_) {
    unlink(with_extension(extension).c_str());
  }
  for (output_file* const own : all) {
    if (own->temporary_ && std::rename(own->temporary_->path(), own->target_.c_str()) != 0) {
      own->fail();
    }
    own->temporary_.reset();
  }
}

std::string output_file::with_extension(const std::string& extension) const {
  return fs::path{name_}.replace_extension(extension).string();
}

output_file& output_file::beside(const std::string& extension) {
  return others_.emplace_back(with_extension(extension));
}

void output_file::fail() const {
  throw file_error{name_, "cannot write: {}", system_reason()};
}

void require_writable(const std::string& path) {
  const fs::path folder = fs::path{path}.parent_path() / ".";
  if (path != "-" && access(path.c_str(), W_OK) != 0 &&
      (errno != ENOENT || access(folder.c_str(), W_OK) != 0)) {
    throw file_error{path, "cannot write: {}", system_reason()};
  }
}

bool overwrites(const std::string& output, const std::string& input) {
  struct stat written{};
  struct stat read{};
  return output != "-" && stat(output.c_str(), &written) == 0 && S_ISREG(written.st_mode) &&
         (input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) == 0 &&
         written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

std::string extension_of(const std::string& path) {
  return lower_case(fs::path{path}.extension().string());
}

}  // namespace taut::io
