// Coordinate systems and charts, as Python holds them.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "dataset/systems.hpp"
#include "io/bytes/encodings.hpp"
#include "places/charts.hpp"
#include "python/native/arrays.hpp"

namespace taut::python {

/// The fields of _systems.System. Its `geographic` says that points are taken as places.
using system_fields =
    std::tuple<std::string, std::string, std::string, bool, double, double, double, bool>;

inline data::known_system system_of(const system_fields& fields, const std::string& origin = "") {
  const auto& [definition, name, unit, geographic, semi_major, flattening, height, implied] =
      fields;
  return {{definition, name, unit, geographic, semi_major, flattening, height}, implied, origin};
}

inline system_fields fields_of(const data::known_system& own, bool geographic) {
  return {io::as_utf8(own.definition),
          io::as_utf8(own.name),
          own.unit,
          geographic,
          own.semi_major,
          own.flattening,
          own.height_unit,
          own.is_implied};
}

using number_table = nb::ndarray<const double, nb::ndim<2>, nb::c_contig>;

inline std::vector<places::degrees> all_degrees(const number_table& points) {
  return places::all_degrees({points.data(), points.size()}, static_cast<int>(points.shape(1)));
}

/// A row for each: its kind, its centre, and its reach.
inline std::vector<places::chart> charts_in(const number_table& rows) {
  std::vector<places::chart> charts(rows.shape(0));
  for (std::size_t g = 0; g < charts.size(); ++g) {
    charts[g] = {
        static_cast<places::chart::kind>(rows(g, 0)), {rows(g, 1), rows(g, 2)}, rows(g, 3)};
  }
  return charts;
}

}  // namespace taut::python
