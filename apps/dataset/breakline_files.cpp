#include "dataset/breakline_files.hpp"

#include <algorithm>
#include <exception>
#include <filesystem>

#include "io/bytes/file_error.hpp"
#include "io/read/point_file.hpp"

namespace taut::data {
namespace {

struct loose_point : std::exception {};

/// Throws loose_point at the first point that is on no line or ring.
class curves_only final : public io::point_sink {
  void start(const io::column_choice& /*layout*/) override {}

  void take(io::point_chunk& ready) override {
    for (std::uint64_t k = 0, first = 0; k <= ready.parts.size(); ++k) {
      const bool is_last = k == ready.parts.size();
      const std::uint64_t end = is_last ? ready.rows() : ready.parts[k].first;
      if (end != first && kind_ < io::part_kind::line) {
        throw loose_point{};
      }
      kind_ = is_last ? kind_ : ready.parts[k].kind;
      first = end;
    }
  }

  io::part_kind kind_ = io::part_kind::points;
};

bool is_breaklines_without_field(const std::string& file, io::read_options options) {
  options.warn = [](const io::message& /*notice*/) {};
  options.block_bytes = std::size_t{1} << 16;
  options.threads = 1;
  const auto lacks_field = [&] {
    io::byte_source source{file};
    curves_only sink;
    try {
      read_points(source, options, sink);
    } catch (const io::missing_field&) {
      return true;
    }
    return false;
  };
  try {
    // A pipe can be read only once.
    if (file == "-" || !std::filesystem::is_regular_file(file) || !lacks_field()) {
      return false;
    }
    options.where = nullptr;
    return !lacks_field();
  } catch (const loose_point&) {
    return false;
  }
}

}  // namespace

std::set<std::string> exempt_breaklines(std::span<const std::string> files,
                                        const io::read_options& options) {
  std::set<std::string> exempt;
  for (const std::string& file : files) {
    if (options.where && files.size() > 1 && is_breaklines_without_field(file, options)) {
      exempt.insert(file);
    }
  }
  if (std::ranges::all_of(files, [&](const std::string& file) { return exempt.contains(file); })) {
    return {};
  }
  for (const std::string& file : exempt) {
    options.warn(io::message::of("{} lacks a field that {} names, so all its lines are taken", file,
                                 io::option{"where"}));
  }
  return exempt;
}

}  // namespace taut::data
