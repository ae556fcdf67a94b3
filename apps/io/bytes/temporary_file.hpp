// Files that must not outlive the process if a signal ends it.
#pragma once

#include <string>

namespace taut::io {

/// While this lives, a signal that ends the process first removes the file, which need not exist
/// yet. Its own end removes the file too. For one thread at a time.
class temporary_file {
 public:
  explicit temporary_file(std::string path);
  temporary_file(const temporary_file&) = delete;
  temporary_file& operator=(const temporary_file&) = delete;
  ~temporary_file();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

}  // namespace taut::io
