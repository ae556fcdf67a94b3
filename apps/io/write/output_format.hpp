#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/bytes/output_file.hpp"

namespace taut::io {

enum class output_format : std::uint8_t {
  summary,
  indices,
  json,
  csv,
  wkt,
  geojson,
  svg,
  obj,
  ply,
  stl,
  off
};

/// Those that 2D hulls have come first.
constexpr std::size_t plane_formats = 7;

constexpr bool is_mesh(output_format format) {
  return static_cast<std::size_t>(format) >= plane_formats;
}

struct format_name {
  std::string_view name;
  std::string_view extension;
};

/// In the order of output_format.
inline constexpr std::array<format_name, 11> format_names{{{"summary", ".txt"},
                                                           {"indices", ".indices"},
                                                           {"json", ".json"},
                                                           {"csv", ".csv"},
                                                           {"wkt", ".wkt"},
                                                           {"geojson", ".geojson"},
                                                           {"svg", ".svg"},
                                                           {"obj", ".obj"},
                                                           {"ply", ".ply"},
                                                           {"stl", ".stl"},
                                                           {"off", ".off"}}};

/// Writes the whole file, by the report's own overloads. Requires one for the format.
template <class Report>
void write_report(const std::string& path, output_format format, const Report& report) {
  using writer = void (*)(output_file&, const Report&);
  std::array<writer, format_names.size()> writers{};
  const auto set = [&](output_format which, writer write) {
    writers.at(static_cast<std::size_t>(which)) = write;
  };
  set(output_format::summary, [](auto& out, auto& own) { write_summary(out, own); });
  set(output_format::indices, [](auto& out, auto& own) { write_indices(out, own); });
  set(output_format::json, [](auto& out, auto& own) { write_json(out, own); });
  set(output_format::csv, [](auto& out, auto& own) { write_csv(out, own); });
  set(output_format::svg, [](auto& out, auto& own) { write_svg(out, own); });
  output_file out{path};
  if constexpr (requires { write_obj(out, report); }) {
    set(output_format::obj, [](auto& to, auto& own) { write_obj(to, own); });
    set(output_format::ply, [](auto& to, auto& own) { write_ply(to, own); });
    set(output_format::stl, [](auto& to, auto& own) { write_stl(to, own); });
    set(output_format::off, [](auto& to, auto& own) { write_off(to, own); });
  } else {
    set(output_format::wkt, [](auto& to, auto& own) { write_wkt(to, own); });
    set(output_format::geojson, [](auto& to, auto& own) { write_geojson(to, own); });
  }
  writers.at(static_cast<std::size_t>(format))(out, report);
  out.commit();
}

}  // namespace taut::io
