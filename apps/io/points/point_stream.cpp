#include "io/points/point_stream.hpp"

#include <algorithm>

#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::io {
namespace {

std::vector<std::string> labels_of(std::span<const column_info> columns,
                                   const column_list& chosen) {
  std::vector<std::string> labels;
  labels.reserve(chosen.size());
  for (const std::size_t column : chosen) {
    const bool named = column < columns.size() && !columns[column].name.empty();
    labels.push_back(named ? columns[column].name : std::to_string(column + 1));
  }
  return labels;
}

}  // namespace

// Each is its length, seven bits to a byte, and then itself.
void append_field(std::string& fields, std::string_view cell) {
  std::size_t length = cell.size();
  for (; length >= 128; length /= 128) {
    fields += static_cast<char>(128 | length);
  }
  fields.append(1, static_cast<char>(length)).append(cell);
}

std::string_view cut_field(std::string_view& fields) {
  std::size_t length = 0;
  for (std::size_t weight = 1, byte = 128; byte >= 128; weight *= 128) {
    byte = static_cast<unsigned char>(fields.front());
    length += byte % 128 * weight;
    fields.remove_prefix(1);
  }
  return std::exchange(fields, fields.substr(length)).substr(0, length);
}

cpu& this_thread_alone() {
  thread_local cpu alone{1};
  return alone;
}

message skip_advice() {
  return message::of("; {} leaves such rows out", option{"skip_invalid"});
}

message flatten_advice(const char* before) {
  return message::of("{}{} uses x and y", before, option{"dim", "2"});
}

std::uint64_t point_chunk::row(std::size_t i) const {
  const std::uint64_t place = dropped == 0 ? i : places[i];
  return place + (std::ranges::upper_bound(gaps, place) - gaps.begin());
}

void point_chunk::reset(int dimension) {
  points.dimension = dimension;
  points.frame = {};
  points.values_as<double>().clear();
  fields.clear();
  gaps.clear();
  places.clear();
  dropped = 0;
}

point_chunk point_chunk::thinned(std::vector<std::uint64_t> kept) const {
  const std::uint64_t others = dropped + points.size() - kept.size();
  return {gather(this_thread_alone(), points, kept), picked(fields, kept), gaps,
          dropped == 0 ? std::move(kept) : picked(places, kept), others};
}

void point_sink::deliver(point_chunk& read) {
  point_chunk ready;
  prepare(read, ready);
  take(ready);
}

column_list point_columns(std::span<const column_info> columns, const read_options& options,
                          const std::string& file) {
  if (!options.columns.empty()) {
    return requested_columns(columns, options.columns, file);
  }
  const column_list keys = requested_columns(columns, options.group_by, file);
  std::vector<column_info> others;
  column_list places;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (std::ranges::count(keys, column) == 0) {
      others.push_back(columns[column]);
      places.push_back(column);
    }
  }
  column_list chosen = coordinate_columns(others, file);
  if (const auto height = height_column(others); options.dimension == 3 && chosen.size() == 2 &&
                                                 height &&
                                                 std::ranges::count(chosen, *height) == 0) {
    chosen.push_back(*height);
  }
  for (std::size_t& column : chosen) {
    column = column < places.size() ? places[column] : column + keys.size();
  }
  return chosen;
}

column_choice choose_layout(std::span<const column_info> columns, column_list natural,
                            const read_options& options, const std::string& file) {
  column_choice layout;
  layout.axes = options.columns.empty() ? std::move(natural)
                                        : requested_columns(columns, options.columns, file);
  if (options.dimension == 2 && layout.axes.size() > 2) {
    layout.axes.resize(2);
  }
  layout.axis_names = labels_of(columns, layout.axes);
  if (layout.dimension() < options.dimension) {
    throw file_error{file, "columns {} make 2D points: for {}, name three with {}",
                     joined(layout.axis_names, ", "), option{"dim", "3"}, option{"columns"}};
  }
  layout.geographic = names_longitude(layout.axis_names.front());

  layout.fields = requested_columns(columns, options.group_by, file);
  if (options.keep == std::vector<std::string>{"all"}) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (std::ranges::count(layout.axes, column) == 0) {
        layout.fields.push_back(column);
      }
    }
  } else {
    const column_list kept = requested_columns(columns, options.keep, file);
    layout.fields.insert(layout.fields.end(), kept.begin(), kept.end());
  }
  layout.field_names = labels_of(columns, layout.fields);
  return layout;
}

std::vector<column_info> axis_columns(int dimension) {
  std::vector<column_info> columns{{"x", true}, {"y", true}, {"z", true}};
  columns.resize(dimension);
  return columns;
}

}  // namespace taut::io
