// Which coordinate system some files' points are in. docs/places.md has the rules.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "io/modules/projections.hpp"
#include "io/points/point_stream.hpp"

namespace taut::data {

/// What the user has said. A system is a code, such as EPSG:25832 or 25832, or else WKT.
struct system_options {
  std::string crs{};  ///< Of the files that name none. "none" ignores what any names.
  std::string to_crs{};
  bool planar = false;  ///< Longitudes and latitudes are plain numbers.
};

struct known_system : io::coordinate_system {
  /// Only the columns' names or the format say so. It then agrees with any geographic system.
  bool is_implied = false;
  std::string origin{};  ///< The file that has it, for messages.
};

/// WGS 84, as longitudes and latitudes imply it.
known_system implied_system(const std::string& origin);

/// One that the user gives for this option. Throws file_error unless PROJ knows it.
known_system stated_system(const std::string& text, const io::option& flag);

/// That of two sets of points that are to meet. Throws file_error if theirs differ.
std::optional<known_system> common_system(const std::optional<known_system>& one,
                                          const std::optional<known_system>& other, int dimension);

/// Follows files as they are read. All failures throw file_error.
class system_tally {
 public:
  explicit system_tally(system_options options);

  void start_file(const std::string& name, const io::column_choice& chosen);

  /// Notes whether the points are degrees, and transforms them. Any thread may call it.
  void prepare(io::point_chunk& chunk) const;

  /// Before that, for 2D points: transforms the heights that they have in one of their fields.
  void transform_heights(io::point_chunk& chunk, std::size_t field, io::decimal_mark mark) const;

  /// In the file's order.
  void take(const io::point_chunk& chunk);

  /// Whether only its columns' names say that the file in hand has degrees, and its points agree.
  [[nodiscard]] bool file_has_named_degrees() const {
    return file_.has_points && file_.has_longitudes && file_.is_in_degrees && options_.crs.empty();
  }
  void finish_file();

  /// Whether the points may turn out to be geographic. The first file with points settles it.
  [[nodiscard]] bool may_be_geographic() const { return may_be_geographic_; }
  [[nodiscard]] bool needs_every_point() const { return may_be_geographic_ || target_.has_value(); }

  [[nodiscard]] const std::optional<known_system>& system() const {
    return target_ ? target_ : common_;
  }
  [[nodiscard]] bool is_geographic() const {
    return may_be_geographic_ && system() && system()->geographic;
  }

 private:
  struct conversion {
    known_system from;
    std::unique_ptr<io::transformation> way;  ///< Null where it would change nothing.
  };

  struct file_state {
    std::string name;
    int dimension = 2;
    std::string named{};
    bool implies_degrees = false;
    bool has_longitudes = false;  ///< By a column's name.
    bool starts_with_latitudes = false;
    bool is_in_degrees = true;
    bool has_points = false;
  };

  /// Of rows in the file in hand that name this one, or none.
  [[nodiscard]] const conversion* conversion_for(const std::string& named) const;
  [[nodiscard]] std::optional<known_system> system_of_file() const;

  system_options options_;
  std::optional<known_system> stated_;
  std::optional<known_system> target_;
  std::optional<known_system> common_;
  bool may_be_geographic_ = false;
  bool has_points_ = false;
  bool is_in_degrees_ = true;
  file_state file_;
  std::string named_at_start_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, conversion> conversions_;  ///< By definition: tiles share theirs.
};

}  // namespace taut::data
