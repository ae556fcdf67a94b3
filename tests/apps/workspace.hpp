// The taut program, run through a shell as a user would run it.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>

#include <sys/wait.h>
#include <unistd.h>

#include "apps/assertions.hpp"

namespace taut::testing {

namespace fs = std::filesystem;

struct outcome {
  int status;
  std::string out;
  std::string err;
};

/// A folder of its own, with `taut` on the path and a rectangle in box.csv.
class workspace {
 public:
  workspace() {
    fs::create_directories(root_ / "files");
    write("box.csv", "name,y,x\na,0,0\nb,0,4\nc,1,2\nd,3,4\ne,3,0\nf,0,0\n");
  }
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;

  ~workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  void write(const std::string& name, std::string_view text) const {
    std::ofstream{root_ / "files" / name} << text;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream{root_ / "files" / name}.rdbuf();
    return text.str();
  }

  [[nodiscard]] std::ptrdiff_t files() const {
    return std::distance(fs::directory_iterator{root_ / "files"}, {});
  }

  /// In `command`, $ON stands for the option that picks the back end under test.
  [[nodiscard]] outcome run(std::string_view command) const {
    const std::string line = fmt::format(
        "cd '{}/files'; PATH='{}':$PATH; ON='--backend {}'; ({}) >../out 2>../err", root_.string(),
        fs::read_symlink("/proc/self/exe").parent_path().string(), backend_under_test(), command);
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
    return {.status = WEXITSTATUS(status), .out = read("../out"), .err = read("../err")};
  }

  [[nodiscard]] std::string output_of(std::string_view command) const {
    const outcome result = run(command);
    CAPTURE(command, result.err);
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    return result.out;
  }

  void check_fails(std::string_view command, int status, std::string_view words) const {
    const outcome result = run(command);
    CAPTURE(command, result.err, words);
    CHECK(result.status == status);
    CHECK(result.out.empty());
    CHECK(result.err.find(words) != std::string::npos);
  }

 private:
  fs::path root_ = fs::temp_directory_path() / fmt::format("taut-tests-{}", getpid());
};

}  // namespace taut::testing
