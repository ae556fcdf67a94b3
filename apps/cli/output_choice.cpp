#include "cli/output_choice.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "cli/usage_error.hpp"

namespace taut::cli {
namespace {

std::string uncompressed_extension(const std::string& output) {
  constexpr std::array compressed{".gz", ".bz2", ".xz", ".zst", ".zip", ".svgz"};
  std::string extension = io::extension_of(output);
  if (std::ranges::find(compressed, extension) != compressed.end()) {
    throw usage_error{"the output is not compressed, so it cannot be " + extension +
                      ": pipe it through a program that does that"};
  }
  return extension;
}

/// Whether other programs would take a file with this extension for more than plain text.
bool promises_format(const std::string& extension) {
  constexpr std::array others{".npz", ".las", ".laz", ".tsv", ".xlsx", ".png"};
  return std::ranges::find(others, extension) != others.end() ||
         (extension != ".txt" &&
          std::ranges::find(io::output_formats, extension, &io::output_format::extension) !=
              io::output_formats.end());
}

[[noreturn]] void refuse_extension(const std::string& extension) {
  throw usage_error{"no output format of this command has the extension " + extension +
                    ": name one with --format"};
}

template <class Unfit>
format_list formats_without(Unfit is_unfit) {
  format_list formats{io::output_formats.begin(), io::output_formats.end()};
  std::erase_if(formats, is_unfit);
  return formats;
}

}  // namespace

format_list convex_formats() {
  return formats_without([](const io::output_format& form) { return form.dimension < 0; });
}

format_list intersection_formats() {
  format_list formats = convex_formats();
  std::erase_if(formats, [](const io::output_format& form) {
    return form.write == io::write_indices || (form.dimension == 2 && form.name != "wkt");
  });
  return formats;
}

format_list mesh_formats() {
  return formats_without(
      [](const io::output_format& form) { return form.suits == io::meshes::none; });
}

format_list region_formats() {
  return formats_without([](const io::output_format& form) {
    return form.write == io::write_indices || form.write == io::write_npy;
  });
}

io::output_format choose_format(const std::string& name, const std::string& output,
                                const format_list& allowed) {
  const std::string extension = uncompressed_extension(output);
  for (const io::output_format& format : allowed) {
    if (name.empty() ? extension == format.extension : name == format.name) {
      return format;
    }
  }
  if (!extension.empty()) {
    refuse_extension(extension);
  }
  return io::output_formats.front();
}

std::string choose_row_format(const std::string& name, const std::string& output,
                              std::span<const std::string_view> names) {
  const std::string extension = uncompressed_extension(output);
  if (!name.empty()) {
    return name;
  }
  if (!extension.empty() && std::ranges::find(names, extension.substr(1)) != names.end()) {
    return extension.substr(1);
  }
  if (promises_format(extension)) {
    refuse_extension(extension);
  }
  return "text";
}

void require_plain_output(const std::string& output) {
  if (const std::string extension = uncompressed_extension(output);
      extension != ".csv" && extension != ".tsv" && extension != ".indices" &&
      promises_format(extension)) {
    throw usage_error{"this output is plain text, a number a line, so it cannot be " + extension};
  }
}

void write_result(const io::output_format& form, const std::string& output,
                  const io::feature_set& all) {
  io::output_file out{output};
  form.write(out, all);
  out.commit();
}

}  // namespace taut::cli
