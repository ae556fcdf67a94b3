#include "dataset/samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "dataset/constrained_meshes.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"

namespace taut::data {
namespace {

struct run_header {
  coordinate_frame frame;
  coordinate_type type;
  int limbs;
};

template <class T>
void pack(const std::vector<T>& items, std::string& bytes) {
  const std::uint64_t count = items.size();
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof(T));
}

template <class T>
void unpack(std::string_view& bytes, std::vector<T>& items) {
  std::uint64_t count = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&count), sizeof count));
  if (count > bytes.size() / sizeof(T)) {
    throw std::invalid_argument{"packed samples are cut short"};
  }
  items.resize(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(items.data()), count * sizeof(T)));
}

sample_list samples_of(const dataset& read, std::uint64_t first_row) {
  require_values(read, first_row);
  sample_list some{.values = read.values};
  for (const point_buffer& run : read.points.runs) {
    some.points.append({.runs = {gather(io::this_thread_alone(), first_axes(run.view(), 2))},
                        .extent = run.size()});
  }
  const std::span all = read.stat_names.empty() ? read.nearest() : std::span<const double>{};
  for (std::size_t place = 0; place < some.points.extent; ++place) {
    some.rows.push_back(first_row + read.points.index(place));
    if (read.stat_names.empty()) {
      some.values.push_back(all[(3 * place) + 2]);
    }
  }
  return some;
}

}  // namespace

map_box map_box::round(point2<double> at) {
  return {at.x, at.y, std::nextafter(at.x, HUGE_VAL), std::nextafter(at.y, HUGE_VAL)};
}

map_box map_box::joined(const map_box& other) const {
  return {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
          std::max(north, other.north)};
}

std::array<map_box, 2> map_box::halves() const {
  std::array parts{*this, *this};
  if (east - west > north - south) {
    parts[0].east = parts[1].west = std::midpoint(west, east);
  } else {
    parts[0].north = parts[1].south = std::midpoint(south, north);
  }
  return parts;
}

std::vector<point2<double>> sample_list::positions() const {
  std::vector<point2<double>> all;
  all.reserve(size());
  for (const point_buffer& run : points.runs) {
    const std::vector<double> own = nearest_doubles(io::this_thread_alone(), run);
    for (std::size_t k = 0; k < own.size(); k += 2) {
      all.push_back({own[k], own[k + 1]});
    }
  }
  return all;
}

void sample_list::append(const sample_list& later) {
  points.append(later.points);
  rows.insert(rows.end(), later.rows.begin(), later.rows.end());
  values.insert(values.end(), later.values.begin(), later.values.end());
}

sample_list sample_list::only(std::span<const std::uint64_t> places) const {
  return {{.runs = points.only(io::this_thread_alone(), places).runs, .extent = places.size()},
          io::picked(rows, places),
          io::picked(values, places)};
}

sample_list sample_list::part(const map_box& box, bool within) const {
  std::vector<std::uint64_t> places;
  for (std::uint64_t place = 0; const point2<double> at : positions()) {
    if (box.holds(at) == within) {
      places.push_back(place);
    }
    ++place;
  }
  return only(places);
}

std::string sample_list::packed() const {
  std::string bytes;
  pack(rows, bytes);
  pack(values, bytes);
  pack(segments, bytes);
  for (const point_buffer& run : points.runs) {
    pack(std::vector{run_header{run.frame, run.type(), run.limbs}}, bytes);
    std::visit([&](const auto& own) { pack(own, bytes); }, run.values);
  }
  return bytes;
}

sample_list sample_list::unpacked(std::string_view bytes) {
  sample_list some;
  unpack(bytes, some.rows);
  unpack(bytes, some.values);
  unpack(bytes, some.segments);
  for (std::vector<run_header> header; !bytes.empty();) {
    unpack(bytes, header);
    const auto [frame, type, limbs] = header.at(0);
    // A copy of no points has an array of their type.
    point_buffer& run = some.points.runs.emplace_back(
        gather(io::this_thread_alone(), any_host_points{{.type = type, .limbs = limbs}, frame}));
    std::visit([&](auto& own) { unpack(bytes, own); }, run.values);
  }
  some.points.extent = some.size();
  return some;
}

read_request with_values(read_request request, std::vector<std::string> names) {
  io::read_options& options = request.options;
  if (names.empty()) {
    options.dimension = 3;
    options.z_is_value = true;
  } else if (std::ranges::any_of(
                 names, [](const std::string& own) { return io::same_letters(own, "z"); })) {
    options.dimension = 0;
    options.takes_z = true;
  }
  options.stats = std::move(names);
  request.use = number_use::values;
  return request;
}

void require_values(const dataset& read, std::uint64_t first_row) {
  const auto fault = std::ranges::find_if(read.values, [](double own) { return std::isnan(own); });
  if (const auto k = static_cast<std::size_t>(fault - read.values.begin());
      k < read.values.size()) {
    const std::string& name = read.stat_names[k % read.stat_names.size()];
    throw io::file_error{io::message::of(
        "row {}, {}: the value is missing. {} with \"`{}` is not null\" leaves such rows out",
        first_row + read.points.index(k / read.stat_names.size()), name, io::option{"where"},
        name)};
  }
}

sample_summary read_samples(const sample_request& request, any_executor on,
                            const std::function<void(const sample_list&)>& take) {
  read_request asked = with_values(
      request.input, std::vector<std::string>(request.values.empty() ? 0 : 1, request.values));
  asked.drain = [&](const dataset& chunk, std::uint64_t first_row) {
    take(samples_of(chunk, first_row));
  };
  dataset read = read_all(asked);
  std::vector<place_pair> segments = edges_of(read, request.with_rings);
  if (!segments.empty() && read.geographic) {
    throw io::file_error{io::message::of(
        "breaklines are straight on a map, and these points are degrees: give {}, {} or {}",
        io::option{"to_crs"}, io::option{"planar"}, io::option{"breaklines", "none"})};
  }
  if (request.split_crossings && !request.values.empty()) {
    throw io::file_error{io::message::of("a crossing has only a z, so {} does not work with {}",
                                         io::option{"split_crossings"}, io::option{"values"})};
  }
  if (!segments.empty()) {
    static_cast<void>(triangulate_along(read, on, segments, request.split_crossings, {}));
  }
  sample_summary found{read.system, read.geographic, read.count, samples_of(read, 0)};
  found.breaklines.segments = std::move(segments);
  return found;
}

}  // namespace taut::data
