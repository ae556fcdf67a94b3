// 2D points with a value each, as a raster is made of them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/reading.hpp"
#include "dataset/shapes.hpp"

namespace taut::data {

/// It holds its west and south sides, and not the others. A point counts as its nearest doubles.
struct map_box {
  double west = INFINITY;
  double south = INFINITY;
  double east = -INFINITY;
  double north = -INFINITY;

  static map_box round(point2<double> at);

  [[nodiscard]] bool holds(point2<double> at) const {
    return west <= at.x && at.x < east && south <= at.y && at.y < north;
  }
  [[nodiscard]] bool meets(const map_box& other) const {
    return west < other.east && other.west < east && south < other.north && other.south < north;
  }
  [[nodiscard]] map_box widened(double by) const {
    return {west - by, south - by, east + by, north + by};
  }
  [[nodiscard]] map_box joined(const map_box& other) const;

  /// The two parts of its longer side.
  [[nodiscard]] std::array<map_box, 2> halves() const;
};

struct sample_list {
  point_list points{};  ///< With no indices.
  std::vector<std::uint64_t> rows{};
  std::vector<double> values{};
  std::vector<place_pair> segments{};  ///< Those of a later list, or of a part, are dropped.

  [[nodiscard]] std::size_t size() const { return values.size(); }

  /// The doubles nearest to each point.
  [[nodiscard]] std::vector<point2<double>> positions() const;

  void append(const sample_list& later);

  /// Those at some ascending places.
  [[nodiscard]] sample_list only(std::span<const std::uint64_t> places) const;

  /// Those within a box, or those outside it.
  [[nodiscard]] sample_list part(const map_box& box, bool within = true) const;

  /// As bytes, for the same build to unpack.
  [[nodiscard]] std::string packed() const;
  static sample_list unpacked(std::string_view bytes);
};

struct sample_request {
  read_request input;
  std::string values{};  ///< A field's name; empty for z.
  bool with_rings = false;
  bool split_crossings = false;
};

/// All that is known of some files once their samples have gone by.
struct sample_summary {
  std::optional<known_system> system;
  bool geographic = false;
  std::uint64_t count = 0;
  sample_list breaklines;  ///< With any other points that their files have among them.
};

/// The request, which also holds the points' values of these fields. If one is z, that is no axis.
read_request with_values(read_request request, std::vector<std::string> names);

/// Throws file_error for one of a dataset's values that is missing.
void require_values(const dataset& read, std::uint64_t first_row = 0);

/// Streams all but the breaklines to `take`, in their order. Throws file_error.
sample_summary read_samples(const sample_request& request, any_executor on,
                            const std::function<void(const sample_list&)>& take);

}  // namespace taut::data
