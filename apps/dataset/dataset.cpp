#include "dataset/dataset.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include <taut/arith/decimal.hpp>
#include "io/bytes/encodings.hpp"

namespace taut::data {
namespace {

/// Exact decimals as offsets from the first point, all scaled into [-1, 1].
std::vector<double> sketch_of(const point_buffer& points) {
  const auto& words = std::get<std::vector<std::uint64_t>>(points.values);
  const auto sign_limb = [](std::uint64_t top) { return 0 - (top >> 63); };
  const auto limb = [&](std::size_t number, int k) {
    const std::uint64_t* const limbs = &words[number * points.limbs];
    return k < points.limbs ? limbs[k] : sign_limb(limbs[k - 1]);
  };
  // The longest decimals leave room for a difference.
  point_buffer offsets{.dimension = points.dimension,
                       .limbs = std::min(points.limbs + 1, max_coordinate_bits / 64)};
  std::vector<std::uint64_t>& differences = offsets.values_as<std::uint64_t>();
  int bits = 0;
  for (std::size_t number = 0; number * points.limbs < words.size(); ++number) {
    bool borrow = false;
    for (int k = 0; k < offsets.limbs; ++k) {
      const std::uint64_t own = limb(number, k);
      const std::uint64_t other = limb(number % points.dimension, k);
      differences.push_back(own - other - (borrow ? 1 : 0));
      borrow = own < other || (borrow && own == other);
    }
    for (int k = 0; k < offsets.limbs; ++k) {
      const std::uint64_t size =
          differences[(number * offsets.limbs) + k] ^ sign_limb(differences.back());
      bits = size == 0 ? bits : std::max(bits, (64 * k) + static_cast<int>(std::bit_width(size)));
    }
  }
  offsets.frame.twos = -bits;
  cpu host;
  return nearest_doubles(host, offsets);
}

/// The digits of a wide coordinate that is a whole number within the range of doubles.
std::string whole_number(const point_buffer& points, std::size_t number) {
  const auto limbs = std::span{std::get<std::vector<std::uint64_t>>(points.values)}.subspan(
      number * points.limbs, points.limbs);
  wide_int<1088> whole{};
  for (int bit = std::max(points.frame.twos, 0); bit < 64 * decltype(whole)::limb_count; ++bit) {
    const int from = std::min(bit - points.frame.twos, (64 * points.limbs) - 1);
    whole.limbs[bit / 64] |= ((limbs[from / 64] >> (from % 64)) & 1) << (bit % 64);
  }
  return to_string(whole);
}

}  // namespace

io::column_choice dataset::named_choice() const {
  io::column_choice choice;
  choice.axis_names = axis_names;
  return choice;
}

std::uint64_t dataset::count_of(std::size_t group) const {
  if (!grouped()) {
    return count;
  }
  return group < groups.counts.size() ? groups.counts[group] : 0;
}

any_host_points dataset::exact() const {
  if (points.runs.empty()) {
    return any_host_points{{.dimension = dimension}};
  }
  cpu host{threads};
  return joined_.size() != 0 ? joined_.view() : points.joined(host, joined_);
}

void dataset::hold_only(std::span<const std::uint64_t> places) {
  cpu host{threads};
  points = points.only(host, places);
  joined_ = {};
  nearest_.clear();
}

void dataset::add_points(std::vector<double> coordinates, std::vector<std::uint64_t> labels) {
  const std::size_t added = coordinates.size() / dimension;
  points.append({.runs = {{.dimension = dimension, .values = std::move(coordinates)}},
                 .labels = std::move(labels),
                 .extent = added});
  joined_ = {};
  nearest_.clear();
}

std::span<const double> dataset::nearest() const {
  if (points.runs.size() == 1 && points.runs[0].type() == coordinate_type::float64) {
    return std::get<std::vector<double>>(points.runs[0].values);
  }
  if (decimals && dimension == 2 && nearest_.empty() && !points.runs.empty()) {
    nearest_ = sketch_of(points.runs[0]);
  } else if (cpu host{threads}; nearest_.empty()) {
    for (const point_buffer& run : points.runs) {
      std::ranges::copy(nearest_doubles(host, run), std::back_inserter(nearest_));
    }
  }
  return nearest_;
}

std::string dataset::text(std::size_t place, int axis) const {
  if (decimals) {
    return std::string{decimals->spelling((place * dimension) + axis)};
  }
  auto run = points.runs.begin();
  std::size_t own = place;
  for (; own >= run->size(); ++run) {
    own -= run->size();
  }
  const double offset = run->frame.offset.at(axis);
  if (const auto* const whole = std::get_if<std::vector<std::int64_t>>(&run->values);
      whole != nullptr && run->frame.scale.at(axis) == 1 &&
      (offset == 0 || offset == io::unsigned_offset)) {
    const std::int64_t value = (*whole)[(own * dimension) + axis];
    return offset == 0 ? std::to_string(value)
                       : std::to_string(static_cast<std::uint64_t>(
                             value ^ std::numeric_limits<std::int64_t>::min()));
  }
  const double value = nearest()[(place * dimension) + axis];
  if (run->type() == coordinate_type::wide && std::fabs(value) >= io::first_long_integer) {
    const std::string digits = whole_number(*run, (own * dimension) + axis);
    if (std::fabs(value) < 0x1p64 || !io::long_integer_in(digits, value).empty()) {
      return digits;
    }
  }
  return fmt::format("{}", value);
}

std::vector<std::string> dataset::kept_cells(std::size_t place) const {
  return kept.cells(points.index(place));
}

io::vertex_table dataset::vertex_table() const {
  return {.nearest = nearest(),
          .text = [this](std::uint64_t place, int axis) { return text(place, axis); },
          .row = [this](std::uint64_t place) { return points.index(place); },
          .field_names = kept.names(),
          .fields = [this](std::uint64_t place) { return kept_cells(place); },
          .dimension = dimension,
          .to_scale = !decimals};
}

io::feature_set dataset::features() const {
  return {
      .dimension = dimension,
      .count = group_count(),
      .key_names = groups.names,
      .keys = groups.keys,
      .has_outlines = dimension == 2,
      .system = system ? &*system : nullptr,
      .geographic = geographic,
      .heading = fmt::format("{} points in {} groups, by columns {}{}{}{}", count,
                             groups.keys.size(), columns, system ? ", in " + system->name : "",
                             withheld == 0 ? "" : fmt::format(", without {} withheld", withheld),
                             rejected == 0 ? "" : fmt::format(", without {} not chosen", rejected)),
      .captions = {fmt::format("Points: {}.", count)},
      .density = &density,
      .sample = sample};
}

std::vector<io::property> dataset::first_properties(std::size_t group, bool measured) const {
  const auto left_out = [](std::uint64_t n) {
    return n == 0 ? "" : fmt::format("{}, left out", n);
  };
  std::vector<io::property> first{{"points", count_of(group)},
                                  {.name = "withheld", .words = left_out(withheld)},
                                  {.name = "not chosen", .words = left_out(rejected)},
                                  {.name = "columns", .words = columns}};
  if (system && (geographic || !system->geographic)) {
    const bool on_ground = geographic && measured;
    const std::string unit = on_ground ? "metre" : system->unit;
    first.push_back(
        {"crs", io::plain_text{system->name}, std::vector<std::string>{}, system->name});
    first.insert(
        first.end(), unit.empty() ? 0 : 1,
        {"units", io::plain_text{unit}, {}, unit + (on_ground ? ", on the ellipsoid" : "")});
  }
  return first;
}

io::feature_set dataset::with_stats(io::feature_set all) const {
  all.at = [this, at = std::move(all.at)](std::size_t group) {
    io::feature shape = at(group);
    for (std::size_t k = group * stat_names.size(); const std::string& name : stat_names) {
      const field_stats own = k < stats.size() ? stats[k++] : field_stats{};
      for (const auto& [suffix, value] :
           {std::pair{"_min", own.least}, {"_max", own.greatest}, {"_mean", own.mean()}}) {
        shape.properties.push_back({io::as_utf8(name) + suffix,
                                    value,
                                    {},
                                    own.count == 0 ? std::optional{"none"} : std::nullopt});
      }
    }
    return shape;
  };
  return all;
}

}  // namespace taut::data
