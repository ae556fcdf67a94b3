// Well-known binary in a table's cell, as hexadecimal digits. GDAL decodes it.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "io/points/geometries.hpp"
#include "io/table/table_formats.hpp"

namespace taut::io {
namespace {

/// PostgreSQL and SQL Server put a mark in front.
std::string_view hex_digits_of(std::string_view cell) {
  return cell.substr(cell.starts_with("\\x") || cell.starts_with("0x") ? 2 : 0);
}

}  // namespace

// The byte order comes first, and then a type whose third byte in size is 0. A point is the
// shortest that has a position.
bool is_hex_wkb(std::string_view cell) {
  constexpr std::size_t empty_digits = 18;
  constexpr std::size_t point_digits = 42;
  const std::string_view digits = hex_digits_of(cell);
  const bool little = digits.starts_with("01");
  return (little || digits.starts_with("00")) && digits.size() % 2 == 0 &&
         (digits.size() >= point_digits ||
          (little && digits.size() >= empty_digits && digits.ends_with("00000000"))) &&
         digits.substr(little ? 6 : 4, 2) == "00" && digits.substr(little ? 2 : 8, 2) != "00" &&
         digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

column_choice read_wkb_cell(const std::string& place, std::string_view cell,
                            const read_options& options, point_chunk& chunk) {
  const std::string_view digits = hex_digits_of(cell);
  std::string bytes(digits.size() / 2, '\0');
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    unsigned char byte = 0;
    std::from_chars(digits.data() + (2 * k), digits.data() + (2 * k) + 2, byte, 16);
    bytes[k] = static_cast<char>(byte);
  }
  const auto named = [&place] { return place; };
  position_list positions;
  const std::uint32_t srid = add_wkb(bytes, positions, named);
  const std::span all{positions.coordinates};
  column_choice layout;
  if (all.empty()) {
    return layout;
  }
  const bool has_z = options.dimension == 3 || (options.dimension == 0 && !std::isnan(all[2]));
  layout.axes = has_z ? column_list{0, 1, 2} : column_list{0, 1};
  layout.axis_names = {"x", "y", "z"};
  layout.axis_names.resize(layout.axes.size());
  layout.system = system_of_srid(std::to_string(srid));
  add_parts(positions, 0, all.size() / 3, chunk);
  for (std::size_t at = 0; at < all.size() && layout.dimension() == chunk.points.dimension;
       at += 3) {
    add_position(all.subspan(at).first<3>(), options, chunk, named);
  }
  return layout;
}

}  // namespace taut::io
