#include "dataset/systems.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/modules/modules.hpp"
#include "io/points/point_filter.hpp"
#include "places/charts.hpp"

namespace taut::data {
namespace {

using io::file_error;
using io::message;
using io::option;

constexpr const char* wgs84 = "EPSG:4326";

/// So the commonest of all never waits for PROJ.
bool is_wgs84(const std::string& definition) {
  return definition == wgs84 || definition == "OGC:CRS84" ||
         definition == "urn:ogc:def:crs:OGC:1.3:CRS84";
}

bool are_same(const known_system& one, const known_system& other, int dimension) {
  if (one.is_implied || other.is_implied) {
    return one.geographic && other.geographic;
  }
  return one.definition == other.definition ||
         io::proj("comparing coordinate systems").are_same(one, other, dimension);
}

/// One that PROJ does not know, or any without PROJ, has only its definition and a name.
known_system system_named(const std::string& definition, const std::string& origin) {
  if (is_wgs84(definition)) {
    return {implied_system(origin), false, origin};
  }
  const auto described = io::has_proj() ? io::proj("").describe(definition) : std::nullopt;
  return {described.value_or(io::coordinate_system{definition, io::excerpt(definition)}), false,
          origin};
}

}  // namespace

known_system implied_system(const std::string& origin) {
  return {{wgs84, "WGS 84 (EPSG:4326)", "degree", true}, true, origin};
}

known_system stated_system(const std::string& text, const option& flag) {
  const std::string definition = io::parse_count(text) ? "EPSG:" + text : text;
  if (!is_wgs84(definition)) {
    std::ignore = io::proj(flag);
  }
  known_system found = system_named(definition, "");
  if (found.unit.empty()) {
    throw file_error{
        message::of("{}: PROJ knows no coordinate system {}; give a code such as "
                    "EPSG:25832, or WKT",
                    flag, io::excerpt(text))};
  }
  return found;
}

std::optional<known_system> common_system(const std::optional<known_system>& one,
                                          const std::optional<known_system>& other, int dimension) {
  if (one && other && !are_same(*one, *other, dimension)) {
    throw file_error{
        other->origin, "its coordinate system is {}, but that of {} is {}: {} joins them",
        other->name,   one->origin,
        one->name,     option{"to_crs"}};
  }
  return !one || (one->is_implied && other) ? other : one;
}

system_tally::system_tally(system_options options) : options_{std::move(options)} {
  if (!options_.crs.empty() && !io::same_letters(options_.crs, "none")) {
    stated_ = stated_system(options_.crs, option{"crs"});
  }
  if (!options_.to_crs.empty()) {
    target_ = stated_system(options_.to_crs, option{"to_crs"});
  }
}

const system_tally::conversion* system_tally::conversion_for(const std::string& named) const {
  std::string definition = named.empty() && stated_ ? stated_->definition : named;
  definition = definition.empty() && file_.implies_degrees ? wgs84 : definition;
  if (definition.empty() || io::same_letters(options_.crs, "none")) {
    return nullptr;
  }
  const std::scoped_lock lock{mutex_};
  if (!conversions_.contains(definition)) {
    conversion own{system_named(definition, ""), nullptr};
    if (target_ && !are_same(own.from, *target_, 3)) {
      own.way = io::in_module(file_.name, [&] { return io::proj("").between(own.from, *target_); });
    }
    conversions_.emplace(definition, std::move(own));
  }
  return &conversions_.at(definition);
}

void system_tally::start_file(const std::string& name, const io::column_choice& chosen) {
  file_ = {name,
           chosen.dimension(),
           chosen.system,
           chosen.geographic,
           io::geographic_axis_named(chosen.axis_names.front()) == 'x',
           io::geographic_axis_named(chosen.axis_names.front()) == 'y'};
  named_at_start_ = chosen.system;
  const conversion* const own = conversion_for(chosen.system);
  if (!has_points_) {
    may_be_geographic_ = !options_.planar &&
                         (target_ ? target_->geographic : own != nullptr && own->from.geographic);
  }
}

void system_tally::prepare(io::point_chunk& chunk) const {
  const std::string& named = chunk.system.empty() ? named_at_start_ : chunk.system;
  const conversion* const own = conversion_for(named);
  if (chunk.points.size() == 0) {
    return;
  }
  if (own == nullptr && target_) {
    throw file_error{file_.name,
                     "it names no coordinate system for {} to start from: say which with {}",
                     option{"to_crs"}, option{"crs"}};
  }
  if (!needs_every_point() && !file_.implies_degrees &&
      (own == nullptr || (!own->from.unit.empty() && !own->from.geographic))) {
    chunk.is_in_degrees = false;  // Nobody will ask.
    return;
  }
  std::vector<double> coordinates = nearest_doubles(io::this_thread_alone(), chunk.points);
  const int dimension = chunk.points.dimension;
  chunk.is_in_degrees =
      places::are_degrees(coordinates, dimension, named.empty() && !stated_ ? -180 : -360);
  if (own == nullptr || !own->way || !target_) {
    return;
  }
  if (own->from.geographic && !chunk.is_in_degrees) {
    throw file_error{file_.name, "its points are no degrees of {}: say what they are with {}",
                     own->from.name, option{"crs"}};
  }
  io::in_module(file_.name, [&] { own->way->apply(coordinates, dimension); });
  if (const auto fault =
          std::ranges::find_if_not(coordinates, [](double x) { return std::isfinite(x); });
      fault != coordinates.end()) {
    const std::size_t first = (fault - coordinates.begin()) / dimension;
    const auto given =
        nearest_doubles(io::this_thread_alone(), chunk.points.view().slice(first, 1));
    throw file_error{file_.name, "the point at {} {} has no place in {}", given[0], given[1],
                     target_->name};
  }
  chunk.points = {.dimension = dimension, .values = std::move(coordinates)};
}

void system_tally::transform_heights(io::point_chunk& chunk, std::size_t field,
                                     io::decimal_mark mark) const {
  const conversion* const own =
      conversion_for(chunk.system.empty() ? named_at_start_ : chunk.system);
  if (own == nullptr || !own->way) {
    return;
  }
  const std::vector<double> plane = nearest_doubles(io::this_thread_alone(), chunk.points);
  const auto from_field_on = [&](std::string_view rest) {
    for (std::size_t k = 0; k < field; ++k) {
      io::cut_field(rest);
    }
    return rest;
  };
  std::vector<std::size_t> places;
  std::vector<double> space;
  for (std::size_t i = 0; i < chunk.fields.size(); ++i) {
    std::string_view rest = from_field_on(chunk.fields[i]);
    if (const auto z = io::field_value::of(io::cut_field(rest), mark).number) {
      places.push_back(i);
      space.insert(space.end(), {plane[2 * i], plane[(2 * i) + 1], static_cast<double>(*z)});
    }
  }
  io::in_module(file_.name, [&] { own->way->apply(space, 3); });
  for (std::size_t k = 0; k < places.size(); ++k) {
    std::string& cells = chunk.fields[places[k]];
    std::string_view rest = from_field_on(cells);
    std::string changed = cells.substr(0, cells.size() - rest.size());
    io::cut_field(rest);
    io::append_field(changed, fmt::format("{:.16e}", space[(3 * k) + 2]));
    cells = changed.append(rest);
  }
}

void system_tally::take(const io::point_chunk& chunk) {
  if (!chunk.system.empty() && chunk.system != file_.named) {
    if (!file_.named.empty()) {
      std::ignore = common_system(system_named(file_.named, "its earlier rows"),
                                  system_named(chunk.system, file_.name), file_.dimension);
    } else if (target_ && file_.has_points && conversion_for("") != conversion_for(chunk.system)) {
      throw file_error{file_.name, "it names its coordinate system only after its points: give {}",
                       option{"crs", chunk.system}};
    }
    file_.named = chunk.system;
  }
  file_.is_in_degrees &= chunk.is_in_degrees || chunk.points.size() == 0;
  file_.has_points |= chunk.points.size() != 0;
}

std::optional<known_system> system_tally::system_of_file() const {
  const conversion* const own = conversion_for(file_.named);
  const bool is_implied = file_.named.empty() && !stated_;
  if (own == nullptr || (is_implied && !file_.is_in_degrees)) {
    return std::nullopt;
  }
  known_system found{own->from, is_implied, file_.name};
  if (stated_ && !target_ && !are_same(found, *stated_, file_.dimension)) {
    throw file_error{file_.name,
                     "its coordinate system is {}, and {} is for files that name none: {} "
                     "transforms, and {} ignores it",
                     found.name,
                     option{"crs"},
                     option{"to_crs"},
                     option{"crs", "none"}};
  }
  if (file_.named.empty() && file_.implies_degrees && file_.is_in_degrees && !found.geographic) {
    throw file_error{file_.name, "its {} are longitudes and latitudes, but {} says {}",
                     file_.has_longitudes ? "columns" : "positions", option{"crs"}, found.name};
  }
  if (file_.starts_with_latitudes && found.geographic && (target_ || !options_.planar)) {
    throw file_error{file_.name, "x is the longitude in {}, so {} must name that first", found.name,
                     option{"columns"}};
  }
  if (found.unit.empty() && file_.is_in_degrees && !options_.planar) {
    std::ignore = io::proj(message::of("{}: without {}, telling whether its points are degrees",
                                       file_.name, option{"planar"}));
  }
  return found;
}

void system_tally::finish_file() {
  if (!std::exchange(file_.has_points, false)) {
    return;
  }
  const std::optional<known_system> own = system_of_file();
  common_ = target_ ? std::nullopt : common_system(common_, own, file_.dimension);
  is_in_degrees_ &= file_.is_in_degrees;
  has_points_ = true;
  if (common_ && common_->is_implied &&
      (!is_in_degrees_ || (!may_be_geographic_ && !options_.planar))) {
    common_.reset();
  }
  if (common_ && common_->geographic && !options_.planar &&
      !(is_in_degrees_ && may_be_geographic_)) {
    throw file_error{file_.name, "{}",
                     is_in_degrees_
                         ? message::of("its system is {}, which points before do not name: "
                                       "say so with {}, or take all as plain numbers with {}",
                                       common_->name, option{"crs"}, option{"planar"})
                         : message::of("the system is {}, but some points lie beyond the range of "
                                       "degrees: {} ignores it",
                                       common_->name, option{"crs", "none"})};
  }
}

}  // namespace taut::data
