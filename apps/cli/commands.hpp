// The program's commands, apart from the parsing of its arguments.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <taut/geometry/predicates/stages.hpp>
#include <taut/sort/sort_method.hpp>

#include "cli/backend_choice.hpp"
#include "cli/point_input.hpp"
#include "cli/usage_error.hpp"

namespace taut::cli {

/// A command that reads points, computes, and writes one output.
struct point_command {
  point_input input;
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";
  backend_choice backend = backend_choice::automatic;
  bool timing = false;
};

struct hull_command : point_command {
  bool exact_decimal = false;
  std::optional<std::uint64_t> max_vertices;

  void run() const;
};

struct measure_command : point_command {
  void run() const;
};

struct locate_command : point_command {
  std::string queries;
  std::vector<std::string> query_columns;

  void run() const;
};

struct sort_command : point_command {
  static constexpr std::array<std::string_view, 3> row_formats{"text", "csv", "indices"};

  bool unique = false;
  sort_method method = sort_method::automatic;

  void run() const;
};

struct verify_command {
  point_input input;
  std::string hull;
  std::vector<std::string> hull_columns;
  bool as_indices = false;
  bool as_triangles = false;
  int first_index = 0;
  bool timing = false;
  backend_choice backend = backend_choice::automatic;

  /// Returns whether the hull is right.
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

std::vector<std::string> predicate_names();

/// x, y for one point; ax, ay, bx, by and so on for a test.
std::vector<std::string> coordinate_names(int points, int dimension);

/// The families that `generate` knows, a line each.
std::string describe_families();

void draw_orientations(const std::string& output);
void print_info();

}  // namespace taut::cli
