#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/output_file.hpp"

namespace taut::formats {

enum class output_format : std::uint8_t { summary, indices, json, csv, wkt, geojson, svg };

struct format_name {
  std::string_view name;
  std::string_view extension;
};

/// In the order of output_format.
inline constexpr std::array<format_name, 7> format_names{{{"summary", ".txt"},
                                                          {"indices", ".indices"},
                                                          {"json", ".json"},
                                                          {"csv", ".csv"},
                                                          {"wkt", ".wkt"},
                                                          {"geojson", ".geojson"},
                                                          {"svg", ".svg"}}};

/// Writes the whole file, by the report's own overloads.
template <class Report>
void write_report(const std::string& path, output_format format, const Report& report) {
  output_file out{path};
  switch (format) {
    case output_format::summary:
      write_summary(out, report);
      break;
    case output_format::indices:
      write_indices(out, report);
      break;
    case output_format::json:
      write_json(out, report);
      break;
    case output_format::csv:
      write_csv(out, report);
      break;
    case output_format::wkt:
      write_wkt(out, report);
      break;
    case output_format::geojson:
      write_geojson(out, report);
      break;
    case output_format::svg:
      write_svg(out, report);
      break;
  }
  out.commit();
}

}  // namespace taut::formats
