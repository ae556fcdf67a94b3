// ASPRS LAS 1.0 to 1.4. The header's bounds are often wrong, and limit no point.
#include <cmath>

#include "io/bytes/file_error.hpp"
#include "io/read/las_fields.hpp"
#include "io/read/las_records.hpp"
#include "io/read/readers.hpp"

namespace taut::io {
namespace {

constexpr std::size_t las_header_bytes = 227;
constexpr std::size_t las14_header_bytes = 375;

/// All but the coordinates, named as laspy names them.
void add_las_attributes(int point_format, std::vector<binary_field>& fields) {
  const auto add = [&](const char* name, std::size_t offset, binary_type type, int first_bit = 0,
                       int bit_count = 0) {
    if (offset != 0) {
      fields.push_back({name, offset, type, first_bit, bit_count});
    }
  };
  constexpr binary_type byte{'u', 1};
  constexpr binary_type word{'u', 2};
  const bool extended = point_format >= first_extended_format;
  const int return_bits = extended ? 4 : 3;
  add("intensity", 12, word);
  add("return_number", 14, byte, 0, return_bits);
  add("number_of_returns", 14, byte, return_bits, return_bits);
  add("classification", extended ? 16 : 15, byte, 0, extended ? 8 : 5);
  for (int bit = extended ? 0 : 5;
       const char* const flag : {"synthetic", "key_point", "withheld"}) {
    add(flag, 15, byte, bit++, 1);
  }
  add("scan_direction_flag", extended ? 15 : 14, byte, 6, 1);
  add("edge_of_flight_line", extended ? 15 : 14, byte, 7, 1);
  if (extended) {
    add("overlap", 15, byte, 3, 1);
    add("scanner_channel", 15, byte, 4, 2);
    add("scan_angle", 18, {'i', 2});
  } else {
    add("scan_angle_rank", 16, {'i', 1});
  }
  add("user_data", 17, byte);
  add("point_source_id", extended ? 20 : 18, word);
  const las_parts& parts = las_formats.at(point_format);
  add("gps_time", parts.gps_time, {'f', 8});
  if (parts.colour != 0) {
    add("red", parts.colour, word);
    add("green", parts.colour + 2, word);
    add("blue", parts.colour + 4, word);
  }
  add("nir", parts.infrared, word);
}

std::vector<binary_field> las_axes(std::string_view header) {
  std::vector<binary_field> axes;
  for (const char* const name : {"x", "y", "z"}) {
    axes.push_back({.name = name,
                    .offset = 4 * axes.size(),
                    .type = {'i', 4},
                    .scale = number_at<double>(header, 131 + (8 * axes.size())),
                    .origin = number_at<double>(header, 155 + (8 * axes.size()))});
  }
  return axes;
}

void check_las_axis(const binary_field& axis, const std::string& file) {
  if (axis.scale == 0 ||
      !std::isfinite((std::fabs(axis.scale) * 0x1p32) + std::fabs(axis.origin))) {
    throw file_error{file, "the header's scale {} and offset {} of {} make no coordinates",
                     axis.scale, axis.origin, axis.name};
  }
}

/// LAS 1.4 has a 64-bit count, and may leave the older one 0. Some writers do the opposite.
std::uint64_t las_point_count(std::string_view header, const std::string& file) {
  const auto narrow = number_at<std::uint32_t>(header, 107);
  const auto wide = header.size() < las14_header_bytes ? 0 : number_at<std::uint64_t>(header, 247);
  if (narrow != 0 && wide != 0 && wide >> 32 == 0 && narrow != wide) {
    throw file_error{file, "the header has two counts of points, {} and {}: say which with {}",
                     narrow, wide, option{"point_count"}};
  }
  return wide != 0 ? wide : narrow;
}

/// Where the header puts what follows the points: the waveforms, or the extended records. Writers
/// leave stale places there, so one counts only if it can be the points' end.
std::uint64_t las_points_end(std::string_view head, std::uint64_t start,
                             const record_format& format) {
  const auto header_bytes = std::min<std::size_t>(number_at<std::uint16_t>(head, 94), head.size());
  const bool has_waveforms = head[25] >= 3 && header_bytes >= 235;
  const bool has_records =
      head[25] >= 4 && header_bytes >= 247 && number_at<std::uint32_t>(head, 243) != 0;
  std::uint64_t end = ~std::uint64_t{0};
  for (const std::uint64_t place : {has_waveforms ? number_at<std::uint64_t>(head, 227) : 0,
                                    has_records ? number_at<std::uint64_t>(head, 235) : 0}) {
    if (place >= start && ((place - start) / format.bytes >= format.count ||
                           (place > start && (place - start) % format.bytes == 0))) {
      end = std::min(end, place);
    }
  }
  return end;
}

/// Whether a whole record lies before `end`, and not just the zeros that pad a file.
bool holds_more_records(byte_source& source, std::uint64_t end, std::size_t record_bytes) {
  const std::string_view rest =
      source.peek(std::min<std::uint64_t>(end - source.position(), 1 << 20));
  return rest.size() >= record_bytes && rest.find_first_not_of('\0') != std::string_view::npos;
}

/// A writer that is cut off leaves the count 0.
void read_las_points(byte_source& source, std::uint64_t end, record_format format,
                     const column_choice& layout, const read_options& options, point_sink& sink) {
  const std::uint64_t start = source.position();
  if (format.count == 0 && !options.point_count && holds_more_records(source, end, format.bytes)) {
    source.hold_in_memory();
    const std::uint64_t bytes = std::min(end, source.size().value_or(0)) - start;
    format.count = bytes % format.bytes == 0 ? bytes / format.bytes : 0;
  }
  if (const std::uint64_t room =
          (std::min(end, source.size().value_or(end)) - start) / format.bytes;
      format.count > room) {
    throw_wrong_count(source, format, room);
  }
  read_records(source, format, layout, options, sink);
  if (!options.point_count && holds_more_records(source, end, format.bytes)) {
    throw_wrong_count(source, format,
                      format.count + (source.skip(end - source.position()) / format.bytes));
  }
}

std::string read_las_header(byte_source& source) {
  std::string header{source.peek(las14_header_bytes)};
  if (!header.starts_with("LASF")) {
    throw file_error{source.name(), "this is not LAS: it does not start with LASF"};
  }
  const bool recent = header.size() >= las_header_bytes && header[25] >= 4 &&
                      number_at<std::uint16_t>(header, 94) >= las14_header_bytes;
  const std::size_t needed = recent ? las14_header_bytes : las_header_bytes;
  if (header.size() < needed) {
    throw file_error{source.name(), "the file is truncated: it ends within the LAS header"};
  }
  if (header[24] != 1 || header[25] < 0 || header[25] > 5) {
    throw file_error{source.name(), "LAS {}.{} is no known version", int{header[24]},
                     int{header[25]}};
  }
  header.resize(needed);
  return header;
}

}  // namespace

void throw_wrong_count(const byte_source& source, const record_format& format,
                       std::uint64_t found) {
  const option as_found{"point_count", std::to_string(found)};
  if (found < format.count) {
    throw file_error{
        source.name(),
        "the file is truncated, or its count is wrong: that is {} points, but there is "
        "room for {}, which {} reads",
        format.count, found, as_found};
  }
  throw file_error{source.name(),
                   "the header counts {} points, but there is data for {}: say which with {} or {}",
                   format.count,
                   found,
                   option{"point_count", std::to_string(format.count)},
                   as_found};
}

bool is_las(std::string_view head) {
  return head.starts_with("LASF") && head.substr(0, 128).find('\0') != std::string_view::npos;
}

void read_las(byte_source& source, const read_options& options, point_sink& sink) {
  const std::string& file = source.name();
  const std::string header = read_las_header(source);
  const auto start = number_at<std::uint32_t>(header, 96);
  const auto format_byte = number_at<std::uint8_t>(header, 104);
  const int point_format = format_byte & 0x3f;  // LASzip marks its files in the top two bits.
  record_format format{
      .fields = las_axes(header),
      .bytes = number_at<std::uint16_t>(header, 105),
      .count = options.point_count ? *options.point_count : las_point_count(header, file)};
  if (point_format >= std::ssize(las_formats)) {
    throw file_error{file, "point format {} is not one of 0 to 10", point_format};
  }
  if (format.bytes < las_formats.at(point_format).bytes) {
    throw file_error{file, "records of {} bytes are too short for point format {}", format.bytes,
                     point_format};
  }
  if (start < header.size()) {
    throw file_error{file, "the points would start at byte {}, within the header", start};
  }
  add_las_attributes(point_format, format.fields);
  const bool compressed = format_byte != point_format;
  if (compressed) {
    source.hold_in_memory();
  }
  const las_records records{source, header};
  for (binary_field& extra :
       records.extra_fields(las_formats.at(point_format).bytes, format.bytes)) {
    if (std::ranges::count(format.fields, extra.name, &binary_field::name) == 0) {
      format.fields.push_back(std::move(extra));
    }
  }
  column_choice layout = choose_layout(format.columns(), {0, 1, 2}, options, file);
  layout.system = layout.axes[0] == 0 && layout.axes[1] == 1 ? records.system() : "";
  for (const std::size_t axis : layout.axes) {
    check_las_axis(format.fields[axis], file);
  }

  if (!options.keep_withheld) {
    const binary_field& flag = *std::ranges::find(format.fields, "withheld", &binary_field::name);
    format.withheld_bits = static_cast<std::uint8_t>(1 << flag.first_bit);
    format.withheld_offset = flag.offset;
  }

  const std::uint64_t end = las_points_end(source.peek(las14_header_bytes), start, format);
  if (source.skip(start) != start) {
    throw file_error{file, "the file is truncated: it ends before its points, at byte {}", start};
  }
  if (compressed) {
    read_laz_points(source, point_format, format, layout, options, sink);
  } else {
    read_las_points(source, end, format, layout, options, sink);
  }
}

}  // namespace taut::io
