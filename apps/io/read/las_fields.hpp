// The point records of LAS 1.0 to 1.4, and the reader of their compressed form.
#pragma once

#include <cstddef>

#include "io/read/binary_records.hpp"

namespace taut::io {

/// Formats from this one on have LAS 1.4's wider fields.
constexpr int first_extended_format = 6;

/// Where a point format has the parts that not all have; 0 where it lacks one.
struct las_parts {
  std::size_t bytes;
  std::size_t gps_time;
  std::size_t colour;
  std::size_t infrared;
};

/// By point format.
constexpr std::array<las_parts, 11> las_formats{{{20, 0, 0, 0},
                                                 {28, 20, 0, 0},
                                                 {26, 0, 20, 0},
                                                 {34, 20, 28, 0},
                                                 {57, 20, 0, 0},
                                                 {63, 20, 28, 0},
                                                 {30, 22, 0, 0},
                                                 {36, 22, 30, 0},
                                                 {38, 22, 30, 36},
                                                 {59, 22, 0, 0},
                                                 {67, 22, 30, 36}}};

/// Throws the file_error for a file that has `found` points, and not the format's count.
[[noreturn]] void throw_wrong_count(const byte_source& source, const record_format& format,
                                    std::uint64_t found);

/// Starts the sink, and gives it the points of a LAZ file, which has a size. Throws file_error,
/// also in a build without LASzip.
void read_laz_points(byte_source& source, int point_format, const record_format& format,
                     const column_choice& layout, const read_options& options, point_sink& sink);

}  // namespace taut::io
