// What taut asks of PROJ. Failures throw std::runtime_error. Any thread may call.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace taut::io {

/// A coordinate reference system. Its x is an easting or a longitude, whatever its authority says.
struct coordinate_system {
  std::string definition;  ///< As PROJ reads it: a code such as EPSG:25832, or WKT.
  std::string name{};
  std::string unit{};       ///< Of x and y; empty if PROJ does not know the system.
  bool geographic = false;  ///< x and y are degrees on this ellipsoid:
  double semi_major = 6378137;
  double flattening = 1 / 298.257223563;
  double height_unit = 1;  ///< In metres; for a map, in the unit of x and y.
};

class transformation {
 public:
  virtual ~transformation() = default;

  /// In place. A point that has no image becomes infinite.
  virtual void apply(std::span<double> coordinates, int dimension) const = 0;
};

/// The shortest way over an ellipsoid from some point.
struct geodesic {
  double metres;
  double azimuth;  ///< In degrees from north, at its start.
};

class projections {
 public:
  struct position {
    double longitude;
    double latitude;
  };

  virtual ~projections() = default;

  /// None if PROJ reads no system there.
  [[nodiscard]] virtual std::optional<coordinate_system> describe(
      const std::string& definition) const = 0;

  /// Heights count in 3D, if both have them.
  [[nodiscard]] virtual bool are_same(const coordinate_system& one, const coordinate_system& other,
                                      int dimension) const = 0;

  /// Of x and y, such as EPSG:25832; empty if no authority has the system.
  [[nodiscard]] virtual std::string code_of(const coordinate_system& system) const = 0;
  [[nodiscard]] virtual std::string as_wkt(const coordinate_system& system) const = 0;
  [[nodiscard]] virtual std::string as_json(const coordinate_system& system) const = 0;

  [[nodiscard]] virtual std::unique_ptr<transformation> between(
      const coordinate_system& from, const coordinate_system& to) const = 0;

  [[nodiscard]] virtual geodesic way(const coordinate_system& on, position from,
                                     position to) const = 0;
  [[nodiscard]] virtual position end_of(const coordinate_system& on, position from,
                                        geodesic way) const = 0;
};

}  // namespace taut::io
