#include "io/points/point_stream.hpp"

#include <algorithm>
#include <cmath>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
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

/// Puts the axes in the order that their names had in the earlier file.
void follow_earlier(std::span<const column_info> columns, const column_choice& earlier,
                    const std::string& file, column_list& chosen) {
  const auto is_unnamed = [](const column_info& column) { return column.name.empty(); };
  if (std::ranges::all_of(columns, is_unnamed)) {
    if (std::ranges::equal(columns, earlier.numeric, {}, &column_info::numeric) &&
        !std::equal(earlier.axes.begin(), earlier.axes.end(), chosen.begin())) {
      throw file_error{file,
                       "there is no header, so the columns may be laid out as in the file before, "
                       "or not: {} reads all files that way, and a header tells them apart",
                       columns_option(columns, earlier.axes)};
    }
    return;
  }
  const std::vector<std::string> own = labels_of(columns, chosen);
  column_list ordered;
  bool moved = false;
  for (std::size_t axis = 0; axis < earlier.axis_names.size(); ++axis) {
    if (const auto place = find_named_column(own, earlier.axis_names[axis])) {
      ordered.push_back(chosen[*place]);
      moved |= *place != axis && !parse_count(own[*place]);
    }
  }
  if (moved && ordered.size() != earlier.axis_names.size()) {
    throw file_error{file, "the columns {} do not match the {} of the file before: give {}",
                     joined(own, ", "), joined(earlier.axis_names, ", "), option{"columns"}};
  }
  if (moved && !names_coordinates(own)) {
    std::ranges::copy(ordered, chosen.begin());
  }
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

void point_chunk::add(double nearest, std::string_view spelling) {
  std::vector<double>& values = points.values_as<double>();
  if (std::fabs(nearest) >= first_long_integer) {
    if (std::string digits = long_integer_in(spelling, nearest); !digits.empty()) {
      long_integers.push_back({values.size(), std::move(digits)});
    }
  }
  values.push_back(nearest);
}

std::uint64_t point_chunk::row(std::size_t i) const {
  const std::uint64_t place = dropped == 0 ? i : places[i];
  return place + (std::ranges::upper_bound(gaps, place) - gaps.begin());
}

std::uint64_t point_chunk::rows() const {
  return points.size() + dropped + gaps.size();
}

void point_chunk::note_system(const std::string& named, std::string_view place) {
  if (!system.empty() && !named.empty() && named != system) {
    throw file_error{place, "the coordinate system {} follows {}, and a file may have only one",
                     excerpt(named), excerpt(system)};
  }
  system = named.empty() ? system : named;
}

void point_chunk::reset(int dimension) {
  points.dimension = dimension;
  points.frame = {};
  points.limbs = 1;
  points.values_as<double>().clear();
  fields.clear();
  gaps.clear();
  parts.clear();
  long_integers.clear();
  places.clear();
  dropped = withheld = rejected = 0;
  is_filtered = false;
  system.clear();
  refusal.reset();
}

point_chunk point_chunk::thinned(std::vector<std::uint64_t> kept) const {
  const std::uint64_t others = dropped + points.size() - kept.size();
  return {gather(this_thread_alone(), points, kept),
          picked(fields, kept),
          gaps,
          dropped == 0 ? std::move(kept) : picked(places, kept),
          others,
          withheld,
          rejected,
          is_filtered,
          is_in_degrees,
          system,
          {},
          parts,
          refusal};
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
  column_list chosen = coordinate_columns(columns, file, keys);
  if (const auto height = height_column(names_of(columns));
      options.dimension == 3 && chosen.size() == 2 && height &&
      std::ranges::count(chosen, *height) + std::ranges::count(keys, *height) == 0) {
    chosen.push_back(*height);
  }
  if (options.earlier.axis_names.size() <= chosen.size()) {
    follow_earlier(columns, options.earlier, file, chosen);
  }
  return chosen;
}

column_choice choose_layout(std::span<const column_info> columns, column_list natural,
                            const read_options& options, const std::string& file) {
  if (options.columns.size() == 1) {
    throw file_error{file, "{} takes the columns of x, y and perhaps z, or one column of WKT",
                     option{"columns"}};
  }
  column_choice layout;
  layout.axes = options.columns.empty() ? std::move(natural)
                                        : requested_columns(columns, options.columns, file);
  if (options.dimension == 2 && layout.axes.size() > 2) {
    layout.axes.resize(2);
  }
  layout.axis_names = labels_of(columns, layout.axes);
  if (layout.dimension() < options.dimension) {
    const message choice =
        options.z_is_value
            ? message::of("name the field to interpolate with {}, or", option{"values"})
            : message::of("for {}, name", option{"dim", "3"});
    throw file_error{file, "columns {} make 2D points: {} three with {}",
                     joined(layout.axis_names, ", "), choice, option{"columns"}};
  }
  std::ranges::transform(columns, std::back_inserter(layout.numeric), &column_info::numeric);
  layout.geographic =
      geographic_axis_named(layout.axis_names.front()) == 'x' ||
      (layout.axes.front() < columns.size() && columns[layout.axes.front()].geographic_axis == 'x');

  choose_fields(columns, layout.axes, layout.axes, options, file, layout);
  return layout;
}

void choose_fields(std::span<const column_info> columns, const column_list& used,
                   const column_list& axes, const read_options& options, const std::string& file,
                   column_choice& layout) {
  layout.fields = requested_columns(columns, options.group_by, file);
  if (options.keeps_all()) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (std::ranges::count(used, column) == 0) {
        layout.fields.push_back(column);
      }
    }
  } else {
    const column_list kept = requested_columns(columns, options.keep, file);
    layout.fields.insert(layout.fields.end(), kept.begin(), kept.end());
  }
  layout.kept_fields = layout.fields.size() - options.group_by.size();
  const auto operand_for = [&](const std::string& name) {
    const std::size_t axis =
        name.size() == 1 ? std::string_view{"xyz"}.find(lower_letter(name[0])) : 3;
    // A geometry has no columns of coordinates, and its own win over attributes of their names.
    if (axis < layout.axes.size() &&
        (axes.empty() || !find_named_column(names_of(columns), name))) {
      return operand{true, axis};
    }
    const std::size_t column = requested_columns(columns, {&name, 1}, file)[0];
    if (const auto own = std::ranges::find(axes, column); own != axes.end()) {
      return operand{true, static_cast<std::size_t>(own - axes.begin())};
    }
    layout.fields.push_back(column);
    return operand{false, layout.fields.size() - 1};
  };
  std::ranges::transform(options.stats, std::back_inserter(layout.summed), operand_for);
  if (options.where) {
    std::ranges::transform(options.where->names, std::back_inserter(layout.tested), operand_for);
  }
  layout.field_names = labels_of(columns, layout.fields);
}

std::vector<column_info> axis_columns(int dimension) {
  std::vector<column_info> columns{{"x", true}, {"y", true}, {"z", true}};
  columns.resize(dimension);
  return columns;
}

}  // namespace taut::io
