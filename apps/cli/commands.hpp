// The program's commands, apart from the parsing of its arguments.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/predicates/stages.hpp>
#include <taut/sort/sort_method.hpp>

#include "cli/stopwatch.hpp"
#include "cli/usage_error.hpp"
#include "dataset/grid.hpp"
#include "dataset/hull_features.hpp"
#include "dataset/reading.hpp"
#include "io/write/writers.hpp"

namespace taut::cli {

using data::backend_choice;

struct writing_command {
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";
  backend_choice backend = backend_choice::automatic;
  bool timing = false;
};

/// A command that reads points, computes, and writes one output.
struct point_command : writing_command {
  data::read_request input;

  /// Throws usage_error for options that cannot name points, or if the output is among the files,
  /// and file_error if it cannot be written.
  void check() const;

  using describer = std::function<io::feature_set(const data::dataset&, data::executors&)>;

  /// Reads what may be vertices, and writes the features that describe them. `step` names that
  /// work.
  void write_features(const char* step, const describer& describe) const;
};

struct hull_command : point_command {
  std::optional<std::uint64_t> max_vertices;
  std::optional<std::uint64_t> max_faces;
  bool inside = false;
  std::optional<double> tolerance;
  bool structure = false;

  /// Refuses options that suit neither each other nor the format of this name.
  void check_for(std::string_view form) const;
  void run() const;
};

struct delaunay_command : point_command {
  enum class lines : std::uint8_t { none, open, all };

  std::string segments;
  lines breaklines = lines::open;
  bool polygons = false;
  bool split_crossings = false;
  std::string weights;

  /// As `check`, and for options that suit neither each other nor the format.
  void check_for(const io::output_format& form) const;
  void run() const;
};

struct voronoi_command : point_command {
  std::string clip;
  std::string weights;

  void run() const;
};

struct outline_command : point_command {
  std::optional<double> alpha;
  std::optional<double> ratio;

  void run() const;
};

/// A command with no options of its own, whose result follows from each group's hull.
struct feature_command {
  const char* name;
  const char* help;
  const char* example;
  io::feature_set (*describe)(const data::dataset&, data::executors&);
};

inline constexpr std::array feature_commands{
    feature_command{"measure", "The hull's centroid, diameter, smallest box and ball, and inertia",
                    "trees.csv --group-by tree -o crowns.csv", data::measure_features},
    feature_command{"bounds", "The exact bounding box", "survey.las --group-by classification",
                    data::box_features},
};

/// A command that answers each row of a second file with a line.
struct query_command : point_command {
  std::string queries;
  std::vector<std::string> query_columns;
  std::optional<std::uint64_t> query_header;
  std::optional<std::uint64_t> query_footer;

  /// The same command for the queries' file. It checks both.
  [[nodiscard]] point_command checked_queries() const;

  /// Throws usage_error unless they can meet so many axes of the points.
  void require_like_queries(const data::dataset& points, int dimension,
                            const data::dataset& sought) const;
};

struct locate_command : query_command {
  void run() const;
};

struct interpolate_command : query_command {
  std::vector<std::string> values;
  data::surface_options options;

  void run() const;
};

struct grid_command : point_command {
  data::grid_request request;  ///< But for what the others say.
  delaunay_command::lines breaklines = delaunay_command::lines::open;

  void run() const;
};

struct sort_command : point_command {
  static constexpr std::array<std::string_view, 3> row_formats{"text", "csv", "indices"};

  bool unique = false;
  sort_method method = sort_method::automatic;

  void run() const;
};

struct verify_command : point_command {
  std::string hull;
  std::vector<std::string> hull_columns;
  bool as_indices = false;
  bool as_triangles = false;
  bool as_delaunay = false;
  int first_index = 0;

  /// Returns whether the hull or the triangulation is right.
  [[nodiscard]] bool run() const;
};

struct predicate_command {
  std::string name;
  std::string file;
  std::string output = "-";
  io::read_options options;
  bool exact_decimal = false;
  arithmetic system = arithmetic::automatic;
  bool check = false;
  bool show_stages = false;
  bool timing = false;
  backend_choice backend = backend_choice::automatic;

  /// Returns false if `check` found a wrong answer.
  [[nodiscard]] bool run() const;
};

struct halfspaces_command : writing_command {
  std::string file;
  io::read_options options;

  void run() const;
};

struct generate_command {
  static constexpr std::array<std::string_view, 2> row_formats{"text", "csv"};

  std::string family;
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  int dimension = 0;
  bool signs = false;
  std::string hull;
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";

  void run() const;
};

/// The request, which also holds the points' values in this column, if it names one.
data::read_request with_weights(data::read_request request, const std::string& column);

/// Throws usage_error for a weight that is missing or not finite, and for any on the sphere.
void require_weights(const data::dataset& read);

/// Throws unless the `others`, which are called so, can meet the points.
void require_like_systems(const data::dataset& points, const data::dataset& others,
                          const char* name, bool planar);

/// Throws usage_error if both files are "-".
void require_one_standard_input(const std::string& first, const std::string& second);

/// Throws unless the output can be written, and is none of the inputs.
void require_output(const std::string& output, std::span<const std::string> inputs,
                    const std::string& format = "");

std::vector<std::string> predicate_names();

/// x, y for one point; ax, ay, bx, by and so on for a test.
std::vector<std::string> coordinate_names(int points, int dimension);

/// The families that `generate` knows, a line each.
std::string describe_families();

void draw_orientations(const std::string& output);
void print_info();

}  // namespace taut::cli
