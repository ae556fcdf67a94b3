#include "cli/point_input.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <system_error>

#include <fmt/ranges.h>

#include "cli/usage_error.hpp"
#include "formats/file_error.hpp"

namespace taut::cli {
namespace {

std::string labels_of(const formats::table& table, const formats::column_list& columns) {
  std::vector<std::string> labels;
  labels.reserve(columns.size());
  for (const std::size_t column : columns) {
    labels.push_back(table.label(column));
  }
  return fmt::format("{}", fmt::join(labels, ", "));
}

/// `asked` is the user's dimension, and `found` that of the files so far; either may be 0.
formats::column_list choose_columns(const formats::table& table, int asked, int found,
                                    int highest) {
  formats::column_list chosen = table.point_columns();
  if (asked == 2) {
    chosen.resize(2);
  }
  const auto dimension = static_cast<int>(chosen.size());
  const std::string labels = labels_of(table, chosen);
  if (dimension > highest) {
    throw formats::file_error{table.name(),
                              "columns {} make 3D points, and this command takes 2D ones only: use "
                              "--dim 2 for the first two, or name two with --columns",
                              labels};
  }
  if (dimension < asked) {
    throw formats::file_error{
        table.name(), "columns {} make 2D points: for --dim 3, name three with --columns", labels};
  }
  if (found != 0 && dimension != found) {
    throw formats::file_error{
        table.name(), "columns {} make {}D points, but those before were {}D: --dim 2 uses x and y",
        labels, dimension, found};
  }
  return chosen;
}

}  // namespace

void require_one_standard_input(const std::string& first, const std::string& second) {
  if (first == "-" && second == "-") {
    throw usage_error{"only one of the two files can be standard input"};
  }
}

void point_input::check(const std::string& output, int highest_dimension) const {
  if (dimension > highest_dimension) {
    throw usage_error{"this command takes 2D points only: --dim 2 uses x and y"};
  }
  if (table.columns.size() == 1 || table.columns.size() > 3) {
    throw usage_error{
        "--columns takes the columns of x and y, and of z if there is one, as in "
        "--columns lon,lat"};
  }
  for (const std::string& file : files) {
    std::error_code missing;
    if (file != "-" && std::filesystem::equivalent(file, output, missing)) {
      throw usage_error{"the output " + output + " is also an input"};
    }
  }
}

point_set point_input::read(int highest_dimension, formats::exact_decimals* exact,
                            formats::row_groups earlier) const {
  point_set points;
  points.groups = std::move(earlier);
  points.groups.names = table.group_by;
  int found = 0;
  std::vector<std::string> labels;
  for (const std::string& file : files) {
    const std::size_t before = points.coordinates.size();
    const formats::table text{formats::read_text_file(file), table};
    std::string label = "none";
    if (!text.empty()) {
      const formats::column_list chosen = choose_columns(text, dimension, found, highest_dimension);
      found = static_cast<int>(chosen.size());
      label = labels_of(text, chosen);
      text.read(chosen, points.coordinates, std::cerr, exact, &points.groups);
    }
    if (points.coordinates.size() == before) {
      std::cerr << "taut: " << (file == "-" ? "standard input" : file) << " has no points\n";
    }
    if (std::ranges::find(labels, label) == labels.end()) {
      labels.push_back(label);
    }
  }
  points.dimension = std::max({found, dimension, 2});
  points.columns = fmt::format("{}", fmt::join(labels, "; "));
  return points;
}

}  // namespace taut::cli
