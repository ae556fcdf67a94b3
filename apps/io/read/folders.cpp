#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/bytes/file_error.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/point_file.hpp"

namespace taut::io {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_in(const std::string& folder, const read_options& options,
                                  const std::string& output) {
  std::map<std::string, std::vector<std::string>> by_format;
  std::map<std::string, std::vector<std::string>> replaced;
  std::error_code fault;
  for (fs::recursive_directory_iterator at{folder, fault}, end; !fault && at != end;
       at.increment(fault)) {
    const std::string path = at->path().string();
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (const std::string format = format_of_name(path);
               !format.empty() && !at->is_directory(fault)) {
      (overwrites(output, path) ? replaced : by_format)[format].push_back(path);
    }
    if (fault) {
      throw file_error{path, "cannot read: {}", fault.message()};
    }
  }
  if (fault) {
    throw file_error{folder, "cannot read: {}", fault.message()};
  }
  std::vector<std::string> formats;
  formats.reserve(by_format.size());
  for (const auto& [format, files] : by_format) {
    formats.push_back(format);
  }
  // Beside a survey's tiles lie its index and its notes.
  std::string format = by_format.contains("las") ? "las" : joined(formats, ", ");
  format = options.format.empty() ? format : options.format;
  if (formats.size() > 1 && options.format.empty() && format != "las") {
    throw file_error{folder, "this folder has files of several formats, {}: say which with {}",
                     format, option{"input_format"}};
  }
  if (replaced.contains(format) || (format.empty() && !replaced.empty())) {
    throw file_error{folder, "the output {} is also an input, as one of this folder's files",
                     output};
  }
  std::vector<std::string> files = by_format[format];
  if (files.empty()) {
    throw file_error{folder, "no file in this folder has the extension of {}",
                     format.empty() ? "a format with points" : format};
  }
  if (std::erase(formats, format); !formats.empty() && options.format.empty()) {
    options.warn(fmt::format("{}: took its LAS files, and left out those of the format {}", folder,
                             joined(formats, ", ")));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> with_folders_listed(std::span<const std::string> paths,
                                             const read_options& options,
                                             const std::string& output) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    std::ranges::move(path != "-" && fs::is_directory(path, ignored)
                          ? files_in(path, options, output)
                          : std::vector{path},
                      std::back_inserter(files));
  }
  return files;
}

}  // namespace taut::io
